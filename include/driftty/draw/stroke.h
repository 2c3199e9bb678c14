/* Lines in printable ASCII, with glyphs that follow the slope and the height within each cell. */
#ifndef DRIFTTY_DRAW_STROKE_H
#define DRIFTTY_DRAW_STROKE_H

#include "driftty/draw/camera.h"

/* Short segments that join up draw as one smooth line. The cost is that of the visible part. */
void stroke_segment(const struct grid *grid, const struct camera *camera, struct segment segment,
                    struct pen pen);
/* The same line, all in one glyph. */
void stroke_with(const struct grid *grid, const struct camera *camera, struct segment segment,
                 uint32_t glyph, struct pen pen);
void stroke_circle(const struct grid *grid, const struct camera *camera, vec2 centre, double radius,
                   struct pen pen);
/* One of > v < ^, whichever is nearest. */
char stroke_arrow(vec2 direction);

#endif
