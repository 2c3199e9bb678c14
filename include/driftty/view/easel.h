/* A grid with a camera and a style, so that a thing in the world is drawn once for both styles. */
#ifndef DRIFTTY_VIEW_EASEL_H
#define DRIFTTY_VIEW_EASEL_H

#include "driftty/view/camera.h"

struct easel {
    struct grid grid;
    struct camera camera;
    bool blocks;
};

/* A sample is the least that a style can colour: a cell in ascii, and a pixel in blocks. This gives
 * those of the grid that a box of the world touches. */
struct rect easel_samples(const struct easel *easel, struct box box);
/* The point of the world at a sample's middle. */
vec2 easel_sample_point(const struct easel *easel, int x, int y);
/* A pixel takes the pen's background. */
void easel_put(const struct easel *easel, int x, int y, char glyph, struct pen pen);

/* Each draws glyphs over the ground in ascii, and pixels in blocks. */
void easel_dot(const struct easel *easel, vec2 point, char glyph, uint8_t color);
void easel_line(const struct easel *easel, struct segment segment, uint8_t color);
void easel_ring(const struct easel *easel, vec2 centre, double radius, uint8_t color);
/* In ascii the glyph fills it, on a background of that colour. */
void easel_disc(const struct easel *easel, vec2 centre, double radius, char glyph, struct pen pen);
/* The middle of the sample that holds the point. What is measured from there holds as still on the
 * screen as a sprite does. */
vec2 easel_snap(const struct easel *easel, vec2 point);
/* Whether nothing is drawn on the asphalt there. */
bool easel_is_bare(const struct easel *easel, vec2 point);
/* Whether any of the disc may be in sight. */
bool easel_shows(const struct easel *easel, vec2 centre, double radius);

#endif
