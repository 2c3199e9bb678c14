/* Hands out curses colour pairs, of which there are at most 256, and takes back those that have
 * left the screen. */
#ifndef DRIFTTY_TERM_PAIRS_H
#define DRIFTTY_TERM_PAIRS_H

#include "term/palette.h"

enum { PAIRS_MAX = 256 };

/* Pair 0 is the terminal's own colours, and is never handed out. */
struct pairs {
    uint8_t of[PALETTE_SIZE][PALETTE_SIZE]; /* by background, then foreground; 0 for none */
    struct {
        uint8_t fg, bg;
        bool taken;
    } slots[PAIRS_MAX];
    int count;
};

/* The pair of those colours, defined if need be; 0 when none is free. */
int pairs_get(struct pairs *pairs, uint8_t fg, uint8_t bg);
/* The defined pair that is most like them. */
int pairs_nearest(const struct pairs *pairs, uint8_t fg, uint8_t bg);
/* Frees every pair that no cell of the grid has. */
void pairs_sweep(struct pairs *pairs, const struct grid *grid);

#endif
