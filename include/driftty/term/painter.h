/* Turns one grid after another into the fewest bytes that change the screen from each to the next.
 * It touches no terminal. */
#ifndef DRIFTTY_TERM_PAINTER_H
#define DRIFTTY_TERM_PAINTER_H

#include "driftty/term/curses_pipe.h"
#include "driftty/term/status.h"

struct painter;

/* Follows TERM, NO_COLOR and the locale, and fills in what they say of the status. Null on failure.
 * Only one may be open at a time. */
struct painter *painter_open(enum term_colors colors, struct term_status *status,
                             struct error *error);
void painter_close(struct painter *painter);

const struct curses_pipe *painter_curses(const struct painter *painter);
/* Updates the status's count of colours, and maybe the description that it names. */
void painter_set_colors(struct painter *painter, enum term_colors colors,
                        struct term_status *status);
/* The screen may hold anything, so the next grid is painted in full. */
void painter_forget(struct painter *painter);

/* Appends the bytes that show the grid at the status's size, colours and detail. */
void painter_paint(struct painter *painter, const struct grid *grid,
                   const struct term_status *status, struct buffer *out);

#endif
