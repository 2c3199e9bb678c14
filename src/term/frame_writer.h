/* Turns one grid after another into the fewest bytes that change the screen from each to the next.
 * It touches no terminal. */
#ifndef DRIFTTY_TERM_FRAME_WRITER_H
#define DRIFTTY_TERM_FRAME_WRITER_H

#include "driftty/term/status.h"
#include "term/curses_pipe.h"

struct frame_writer;

/* Follows TERM, NO_COLOR and the locale, and fills in what they say of the status. Null on failure.
 * Only one may be open at a time. */
struct frame_writer *frame_writer_open(enum term_colors colors, struct term_status *status,
                                       struct error *error);
void frame_writer_close(struct frame_writer *frame_writer);

const struct curses_pipe *frame_writer_curses(const struct frame_writer *frame_writer);
/* Updates the status's count of colours, and maybe the description that it names. */
void frame_writer_set_colors(struct frame_writer *frame_writer, enum term_colors colors,
                             struct term_status *status);
/* The screen may hold anything, so the next grid is painted in full. */
void frame_writer_forget(struct frame_writer *frame_writer);

/* Appends the bytes that show the grid at the status's size, colours and detail. */
void frame_writer_paint(struct frame_writer *frame_writer, const struct grid *grid,
                        const struct term_status *status, struct buffer *out);

#endif
