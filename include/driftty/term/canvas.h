/* Curses, writing into a pipe instead of the terminal. So its output can be counted, shortened and
 * sent in one write that never blocks, and it never touches the terminal's modes. */
#ifndef DRIFTTY_TERM_CANVAS_H
#define DRIFTTY_TERM_CANVAS_H

#include <stdio.h>

#include "driftty/term/palette.h"

/* Only one may be open at a time. */
struct canvas {
    void *screen;
    FILE *pipe_in;
    int pipe_out;
    int safe_cells; /* how many can be drawn before the pipe must be emptied */
    int cells, last_x, last_y;
    struct buffer output; /* what curses has written; the owner takes it away */

    char name[64];
    bool name_replaced;
    int colors, pair_count;     /* as the description has them, rounded down to 0, 8, 16 or 256 */
    bool ansi;                  /* it can be sent queries and private modes */
    struct buffer enter, leave; /* to take the screen, and to give it back */
    struct buffer normal;       /* to reset the colours */
};

/* Picks the description that TERM names, or a near one when that is unknown or has fewer than
 * `least_colors`. */
bool canvas_open(struct canvas *canvas, int least_colors, struct error *error);
void canvas_close(struct canvas *canvas);

/* Clears the screen, whatever is on it. */
void canvas_reset(struct canvas *canvas, int width, int height);
/* Draws in the colours of the pair, not of the look. */
void canvas_put(struct canvas *canvas, int x, int y, struct look look, int pair);
/* Brings `output` up to date with what has been put. */
void canvas_flush(struct canvas *canvas);

#endif
