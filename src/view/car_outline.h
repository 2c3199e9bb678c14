/* Cars from above in the blocks style: a shape for each model, turned to its heading. */
#ifndef DRIFTTY_VIEW_CAR_OUTLINE_H
#define DRIFTTY_VIEW_CAR_OUTLINE_H

#include "view/sprite.h"

/* The viewport must have a raster. */
void car_outline_draw(const struct viewport *viewport, const struct sprite *sprite);
/* From nose to tail, in columns. A small picture draws cars larger than life. */
double car_outline_length(const struct viewport *viewport);

#endif
