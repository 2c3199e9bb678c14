/* Curses, drawing straight to the terminal. Its writes block. Only one may be open at a time. */
#ifndef DRIFTTY_TERM_CURSES_SCREEN_H
#define DRIFTTY_TERM_CURSES_SCREEN_H

#include <stdio.h>

#include "term/palette.h"

enum { PAIRS_MAX = 256 };

/* The colour pairs that are in use. Pair 0 is the terminal's own colours, and never among them. */
struct pairs {
    uint8_t of[PALETTE_SIZE][PALETTE_SIZE]; /* by background, then foreground; 0 for none */
    struct {
        uint8_t fg, bg;
        bool taken;
    } slots[PAIRS_MAX];
    int count;
};

/* Starts zeroed. Between draws, the terminal's pen is plain and its cursor is in the bottom left
 * corner. Whoever else writes to the terminal must put that back, and set `overdrawn`. */
struct curses_screen {
    void *screen;
    FILE *output;
    struct pairs pairs;
    bool needs_clear;
    bool overdrawn; /* it shows something other than what curses drew last */
};

/* Takes the screen of the terminal on that descriptor, which has that description. */
bool curses_screen_open(struct curses_screen *curses, const char *name, int descriptor);
/* Gives it back. Does nothing unless it is open. */
void curses_screen_close(struct curses_screen *curses);

/* Draws `wanted`, which is in the terminal's own colours, over `shown`. False if the colour pairs
 * ran out, so that some cells have only the nearest colours. */
bool curses_screen_draw(struct curses_screen *curses, const struct grid *shown,
                        const struct grid *wanted, bool in_color);

#endif
