/* The landscapes that a race is set in: their colours, and what stands beside the road. */
#ifndef DRIFTTY_DRAW_THEME_H
#define DRIFTTY_DRAW_THEME_H

#include "driftty/base/grid.h"
#include "driftty/track/track.h"

enum { THEME_COLORS = 5, THEME_PIECES = 4, PIECE_ROWS = 4 };

/* A tree, a boat or a house, in both styles. The letters a to e stand for the theme's inks. */
struct piece {
    const char *glyphs[PIECE_ROWS];
    const char *row_colors; /* one for each row of glyphs */
    const char *pixels[2 * PIECE_ROWS];
};

struct theme {
    uint8_t ground, runoff;
    uint8_t wall;    /* in blocks */
    struct pen rail; /* a wall in ascii */
    uint8_t colors[THEME_COLORS];
    struct piece pieces[THEME_PIECES]; /* the most common first */
};

/* The seed picks it, unless the track's author has. */
const struct theme *theme_for(const struct track *track, uint64_t seed);

#endif
