/* The lines of text above and below the race: how a driver stands, and the keys. */
#ifndef DRIFTTY_VIEW_READOUT_H
#define DRIFTTY_VIEW_READOUT_H

#include "driftty/view/view.h"

/* Place, lap, time and item, or lives and shots. On a narrow line the lesser figures go. */
void readout_draw(const struct grid *grid, const struct view_scene *scene, int car);
/* The key hints, the caption and the frame rate. */
void readout_draw_hints(const struct grid *grid, const struct view_scene *scene);

#endif
