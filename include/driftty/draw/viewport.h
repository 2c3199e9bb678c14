/* A grid with a camera and a style, so that a thing in the world is drawn once for both styles. */
#ifndef DRIFTTY_DRAW_VIEWPORT_H
#define DRIFTTY_DRAW_VIEWPORT_H

#include "driftty/draw/camera.h"
#include "driftty/draw/raster.h"

struct viewport {
    struct grid grid;
    struct camera camera;
    bool blocks;
    struct raster
        *raster; /* takes the shapes in blocks, which are then finer than pixels; or null */
};

/* In blocks, this draws through the raster, and nothing shows on the grid until the end. In ascii
 * the drawing is made of chosen characters, so it goes straight there. */
struct viewport viewport_begin(const struct grid *grid, const struct camera *camera,
                               enum raster_glyphs glyphs, struct raster *raster);
void viewport_end(const struct viewport *viewport, enum raster_glyphs glyphs);
/* In the raster's samples. */
vec2 viewport_to_raster(const struct viewport *viewport, vec2 point);

/* A sample is the smallest area that a style can colour: a cell in ascii, and a pixel in blocks.
 * This gives those of the grid that a box of the world touches. */
struct rect viewport_samples(const struct viewport *viewport, struct box box);
/* The point of the world at a sample's middle. */
vec2 viewport_sample_point(const struct viewport *viewport, int x, int y);
/* A pixel takes the pen's background. */
void viewport_put(const struct viewport *viewport, int x, int y, char glyph, struct pen pen);

/* Each draws glyphs over the ground in ascii, and pixels in blocks. */
void viewport_dot(const struct viewport *viewport, vec2 point, char glyph, uint8_t color);
void viewport_line(const struct viewport *viewport, struct segment segment, uint8_t color);
void viewport_ring(const struct viewport *viewport, vec2 centre, double radius, uint8_t color);
/* In ascii the glyph fills it, on a background of that colour. */
void viewport_disc(const struct viewport *viewport, vec2 centre, double radius, char glyph,
                   struct pen pen);
/* The middle of the sample that holds the point. An offset from there stays as steady on the screen
 * as a sprite does. */
vec2 viewport_snap(const struct viewport *viewport, vec2 point);
/* Whether the grid has nothing but asphalt there. */
bool viewport_is_bare(const struct viewport *viewport, vec2 point);
/* Whether any of the disc may be in sight. */
bool viewport_shows(const struct viewport *viewport, vec2 centre, double radius);

#endif
