/* A grid with a camera and a style, so that a thing in the world is drawn once for both styles. */
#ifndef DRIFTTY_DRAW_VIEWPORT_H
#define DRIFTTY_DRAW_VIEWPORT_H

#include "driftty/draw/camera.h"
#include "driftty/draw/raster.h"

struct viewport {
    struct grid grid;
    struct camera camera;
    bool blocks;
    enum raster_glyphs glyphs;
    struct raster *raster;
};

/* In blocks, shapes go into the raster, and show on the grid only at the end, so text comes after
 * that. In ascii the drawing is made of chosen characters, so it goes straight to the grid. */
struct viewport viewport_begin(const struct grid *grid, const struct camera *camera,
                               enum raster_glyphs glyphs, struct raster *raster);
void viewport_end(const struct viewport *viewport);
/* The same for a map, which has a raster of its own. A map uses no eighths: many fonts leave a
 * hairline beside them, which shows in a picture that stands still. */
struct viewport viewport_begin_map(const struct grid *grid, struct camera camera,
                                   enum raster_glyphs glyphs);
void viewport_end_map(const struct viewport *viewport);
/* In the raster's samples. */
vec2 viewport_to_raster(const struct viewport *viewport, vec2 point);

/* A pixel is half a cell in blocks, and in ascii a whole cell stands for it.
 * This gives those of the grid that a box of the world touches. */
struct rect viewport_pixels(const struct viewport *viewport, struct box box);
/* The point of the world at a pixel's middle. */
vec2 viewport_pixel_point(const struct viewport *viewport, int x, int y);
/* In blocks the pixel takes the pen's background. */
void viewport_put(const struct viewport *viewport, int x, int y, char glyph, struct pen pen);

/* Each draws glyphs over the ground in ascii, and shapes in blocks. */
void viewport_dot(const struct viewport *viewport, vec2 point, char glyph, uint8_t color);
void viewport_line(const struct viewport *viewport, struct segment segment, uint8_t color);
void viewport_ring(const struct viewport *viewport, vec2 centre, double radius, uint8_t color);
/* In ascii the glyph fills it, on a background of that colour. */
void viewport_disc(const struct viewport *viewport, vec2 centre, double radius, char glyph,
                   struct pen pen);
/* The same, with the glyph in one cell of every `gap`, along diagonals that are fixed to the world.
 */
void viewport_polygon(const struct viewport *viewport, struct polygon polygon, char glyph, int gap,
                      struct pen pen);
/* It starts in the cell that holds the point, moved `offset` columns. */
void viewport_text(const struct viewport *viewport, vec2 point, int offset, struct pen pen,
                   const char *text);
/* The middle of the pixel that holds the point. An offset from there stays as steady on the screen
 * as a sprite does. */
vec2 viewport_snap(const struct viewport *viewport, vec2 point);
/* Whether any of the disc may be in sight. */
bool viewport_shows(const struct viewport *viewport, vec2 centre, double radius);

/* Lines in printable ASCII, with glyphs that follow the slope and the height within each cell. */

enum { STROKE_SLOPING = 0 }; /* in place of one glyph for the whole line */

/* Short segments that join up draw as one smooth line. The cost is that of the visible part. */
void stroke_segment(const struct grid *grid, const struct camera *camera, struct segment segment,
                    uint32_t glyph, struct pen pen);
void stroke_circle(const struct grid *grid, const struct camera *camera, vec2 centre, double radius,
                   struct pen pen);
/* One of > v < ^, whichever is nearest. */
char stroke_arrow(vec2 direction);
/* The glyph with its left and right swapped. */
char stroke_mirrored(char glyph);

#endif
