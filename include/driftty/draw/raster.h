/* A picture finer than the cells that will show it. Shapes are filled into square samples, four by
 * eight to a cell, and one last stage picks each cell's glyph and two colours. */
#ifndef DRIFTTY_DRAW_RASTER_H
#define DRIFTTY_DRAW_RASTER_H

#include "driftty/base/geometry.h"
#include "driftty/base/grid.h"

enum { RASTER_CELL_WIDTH = 4, RASTER_CELL_HEIGHT = 8, RASTER_PAINTS = 256 };

/* What becomes of a paint's glyph. */
enum __attribute__((packed)) paint_glyph_use {
    /* In ascii the shape is made of it, in the paint's colour. # is the heaviest, and a blank gives
     * only the outline. */
    PAINT_SHAPE,
    PAINT_TEXTURE, /* in ascii it is a faint pattern, so that the area reads without colour */
    PAINT_SIGN, /* in every style it is written in black on each cell that the paint mostly fills */
};

enum __attribute__((packed)) paint_coverage {
    PAINT_EVERYWHERE,
    PAINT_ON_DRAWN, /* only where something has been drawn */
    PAINT_ON_EMPTY,
};

/* What a shape is filled with. It is one aligned word, and so is passed in a register. */
struct paint {
    _Alignas(8) uint8_t color;
    char glyph;       /* with 0, it is a plain background in ascii too */
    uint8_t emphasis; /* a sample counts this many times extra, so a small thing keeps its cell */
    uint8_t transparency; /* per cent of what lies under it that shows */
    enum paint_glyph_use use;
    enum paint_coverage coverage;
};

/* How near a flat face is at each sample: at_origin + per_x * x + per_y * y. The greater hides the
 * lesser, and 0 is infinitely far. One over the distance has this form. */
struct inverse_depth {
    double at_origin, per_x, per_y;
};

enum raster_glyphs {
    RASTER_ASCII,
    RASTER_HALVES,    /* only the upper and lower half blocks */
    RASTER_QUADRANTS, /* the quadrants too */
    RASTER_EIGHTHS,   /* and the eighths */
};

/* Starts zeroed. Sample x, y has its middle at x + 0.5, y + 0.5, and all drawing is clipped. */
struct raster {
    int width, height; /* in samples */
    /* Each is the bits of a float, its inverse depth, but for the lowest eight. Those are an index
     * into `paints`, and 0 where nothing is drawn. */
    int32_t *samples;
    struct paint paints[RASTER_PAINTS];
    int paint_count;
    int ansi_colors; /* the owner may set 8 or 16, and every paint then takes one of those */

    uint8_t first_of_color[256], next_of_color[RASTER_PAINTS];
    bool has_depth; /* some sample is nearer than infinitely far */
    int capacity;   /* samples */
    int32_t *crossings;
    int crossing_capacity;
};

/* Starts an empty picture of that many cells. */
void raster_begin(struct raster *raster, int columns, int rows);
/* The same, but the samples hold anything. Cover them all before drawing what reads them. */
void raster_begin_uncleared(struct raster *raster, int columns, int rows);
void raster_free(struct raster *raster);

/* Unchecked. The index of that sample's paint. */
static inline uint8_t raster_paint_at(const struct raster *raster, int x, int y)
{
    return (uint8_t)raster->samples[y * raster->width + x];
}

/* Each covers what is there. A sample is filled when its middle is inside, so shapes that share
 * an edge leave no gap. */
void raster_rect(struct raster *raster, struct rect area, struct paint paint);
/* The same in pixels, which are squares as wide as a cell and half as tall. */
void raster_pixels(struct raster *raster, struct rect area, uint8_t color);
void raster_polygon(struct raster *raster, struct polygon polygon, struct paint paint);
void raster_disc(struct raster *raster, vec2 centre, double radius, struct paint paint);

/* These cover all but nearer faces. A transparent one hides nothing that comes after it. */
void raster_face(struct raster *raster, struct polygon polygon, struct inverse_depth inverse_depth,
                 struct paint paint);
void raster_round_face(struct raster *raster, vec2 centre, double radius, double inverse_depth,
                       struct paint paint);
/* The same, but it hides nothing that comes after it. */
void raster_decal(struct raster *raster, struct polygon polygon, struct inverse_depth inverse_depth,
                  struct paint paint);
/* Covers a column of cells from the row of samples `top` to just before `end`, and gives it that
 * depth. */
void raster_column(struct raster *raster, int column, int top, int end, double inverse_depth,
                   struct paint paint);
/* Whether that cell is off the picture, or a face at its middle is nearer than this. */
bool raster_hides(const struct raster *raster, int column, int row, double inverse_depth);
/* Swaps left and right, in a picture to which no more will be drawn. */
void raster_mirror(struct raster *raster);

/* The cells of one picture's last frame. Starts zeroed, and its owner frees `cells`. */
struct raster_history {
    struct raster_past_cell *cells;
    int columns, rows;
    enum raster_glyphs glyphs;
    double tolerance; /* in samples of black taken for white */
};

/* The last stage. Where nothing was drawn the grid's own cell, or its background, shows. */
void raster_to_cells(const struct raster *raster, const struct grid *grid,
                     enum raster_glyphs glyphs);
/* The same for a moving picture. A cell on an edge stays as it was while that is nearly as good,
 * which calms the edges and saves bytes. Its colours may be a little off too. It is the less
 * strict, the more of the cells change beyond the fraction `budget` of them a frame. A picture that
 * stops is exact after a few frames. */
void raster_to_steady_cells(const struct raster *raster, const struct grid *grid,
                            enum raster_glyphs glyphs, struct raster_history *history,
                            double budget);

#endif
