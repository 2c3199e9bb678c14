/* Shortens what curses writes without changing what it shows. Curses sends both colours whenever
 * either changes, and resets them after every update; this sends a colour only when a character
 * needs it, and takes the shorter of two ways to move the cursor. The rest passes through. */
#ifndef DRIFTTY_TERM_SQUEEZE_H
#define DRIFTTY_TERM_SQUEEZE_H

#include <stdbool.h>

#include "driftty/base/buffer.h"

/* Colours are stored one up, so that 0 is the terminal's default. */
struct rendition {
    int fg, bg;
    bool bold, reverse;
};

/* Zeroed, it stands for a terminal whose rendition has just been reset. */
struct squeeze {
    struct rendition wanted, sent;
    int row, column; /* from 1; the row is 0 while the cursor's position is unknown */
};

/* Appends the short form of `bytes`, which hold whole sequences and are followed by a NUL, for a
 * screen of that width. */
void squeeze_run(struct squeeze *squeeze, const char *bytes, size_t size, int width,
                 struct buffer *out);

#endif
