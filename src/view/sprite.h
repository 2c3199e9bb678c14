/* Cars from above. In ascii they are drawn in three sizes and eight headings. In blocks each model
 * has a shape, which is turned to its heading. */
#ifndef DRIFTTY_VIEW_SPRITE_H
#define DRIFTTY_VIEW_SPRITE_H

#include "driftty/draw/livery.h"
#include "driftty/draw/viewport.h"
#include "driftty/game/car_model.h"

struct sprite {
    vec2 at, facing;
    struct livery livery;
    enum car_kind model;
    bool bright; /* all over; otherwise in ascii only its mark is */
    bool braking;
    bool transparent; /* a ghost, or a car that others pass through */
};

void sprite_draw(const struct viewport *viewport, const struct sprite *sprite);
/* A marker ahead of the car, which shows its exact heading. */
void sprite_draw_marker(const struct viewport *viewport, const struct sprite *sprite);

/* From nose to tail in blocks, in columns. A small picture draws cars larger than life. */
double sprite_length(const struct viewport *viewport);

#endif
