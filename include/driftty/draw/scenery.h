/* The landscapes that a race is set in: their colours, and the trees, boats and houses beside the
 * track. Where those stand depends only on seed and scale. */
#ifndef DRIFTTY_DRAW_SCENERY_H
#define DRIFTTY_DRAW_SCENERY_H

#include "driftty/draw/viewport.h"
#include "driftty/track/track.h"

enum { THEME_COLORS = 5, THEME_PIECES = 4, PIECE_ROWS = 4 };

/* A tree, a boat or a house, in both styles. The letters a to e stand for the theme's colours. */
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
enum landscape scenery_landscape(const struct track *track, uint64_t seed);
const struct theme *scenery_theme(const struct track *track, uint64_t seed);
/* `whole` leaves out the pieces that the edge of the grid would cut. */
void scenery_draw(const struct viewport *viewport, const struct track *track,
                  const struct theme *theme, uint64_t seed, bool whole);

#endif
