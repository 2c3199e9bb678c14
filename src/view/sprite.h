/* Cars, drawn in several sizes: in eight headings in ascii, and in sixteen in blocks. */
#ifndef DRIFTTY_VIEW_SPRITE_H
#define DRIFTTY_VIEW_SPRITE_H

#include "driftty/draw/livery.h"
#include "driftty/draw/viewport.h"

struct sprite {
    vec2 at, facing;
    struct livery livery;
    bool bright; /* all over; otherwise in ascii only its mark is */
    bool braking;
    bool hollow; /* a ghost, or a car that others pass through */
};

void sprite_draw(const struct viewport *viewport, const struct sprite *sprite);
/* A marker ahead of the car, which shows its exact heading. */
void sprite_draw_marker(const struct viewport *viewport, const struct sprite *sprite);
/* In blocks, headlights on the road ahead, which show the heading at a glance. */
void sprite_draw_beam(const struct viewport *viewport, const struct sprite *sprite);
/* Rows from the car's own to the first that is clear of it, up or down. */
int sprite_clearance(const struct viewport *viewport);

#endif
