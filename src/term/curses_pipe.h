/* Curses, writing into a pipe instead of the terminal. So its output can be counted, shortened and
 * sent in one write that never blocks, and it never touches the terminal's modes. */
#ifndef DRIFTTY_TERM_CURSES_PIPE_H
#define DRIFTTY_TERM_CURSES_PIPE_H

#include <stdio.h>

#include "term/palette.h"

/* Only one may be open at a time. */
struct curses_pipe {
    void *screen;
    FILE *write_end;
    int read_end;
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
bool curses_pipe_open(struct curses_pipe *curses, int least_colors, struct error *error);
void curses_pipe_close(struct curses_pipe *curses);

/* Clears the screen, whatever is on it. */
void curses_pipe_reset(struct curses_pipe *curses, int width, int height);
/* Draws in the colours of the pair, not of the cell. */
void curses_pipe_put(struct curses_pipe *curses, int x, int y, struct term_cell term_cell,
                     int pair);
/* Has a blank that is on the screen sent again. */
void curses_pipe_repeat_blank(struct curses_pipe *curses, int x, int y);
/* Brings `output` up to date with what has been put. */
void curses_pipe_flush(struct curses_pipe *curses);

#endif
