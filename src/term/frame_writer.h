/* Shows one grid after another. It fits each to what the terminal can show, and then either the
 * frame encoder or curses draws what differs. It keeps each aware of what the other has drawn. */
#ifndef DRIFTTY_TERM_FRAME_WRITER_H
#define DRIFTTY_TERM_FRAME_WRITER_H

#include "driftty/base/color.h"
#include "driftty/term/status.h"
#include "term/terminfo.h"

struct frame_writer;

/* Follows TERM, NO_COLOR and the locale, and fills in what they say of the status. Null on failure.
 * Only one may be open at a time. */
struct frame_writer *frame_writer_open(enum term_colors colors, struct term_status *status,
                                       struct error *error);
void frame_writer_close(struct frame_writer *frame_writer);

const struct terminfo *frame_writer_terminfo(const struct frame_writer *frame_writer);
/* Updates the status's count of colours. True if curses needs another description for that, which
 * applies from the next frame_writer_begin. */
bool frame_writer_set_colors(struct frame_writer *frame_writer, enum term_colors colors,
                             struct term_status *status);
/* Call it before the first frame. */
void frame_writer_set_patterns(struct frame_writer *frame_writer,
                               struct color_pattern (*pattern_of)(uint8_t background));

/* Curses takes the screen of the terminal on that descriptor, and gives it back. */
bool frame_writer_begin(struct frame_writer *frame_writer, int descriptor);
void frame_writer_end(struct frame_writer *frame_writer);
/* The screen may hold anything, so the next grid is drawn in full. */
void frame_writer_forget(struct frame_writer *frame_writer);

/* Takes the grid to show at the status's size, colours and detail. False if it is shown already;
 * otherwise call one of the next two. */
bool frame_writer_fit(struct frame_writer *frame_writer, const struct grid *grid,
                      const struct term_status *status);
/* Appends the bytes that show it. The description must be encodable. */
void frame_writer_encode(struct frame_writer *frame_writer, const struct term_status *status,
                         struct buffer *out);
/* Has curses show it, and returns an estimate of the bytes that were written. */
size_t frame_writer_draw_with_curses(struct frame_writer *frame_writer);

#endif
