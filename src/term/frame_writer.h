/* Shows one grid after another. It fits each to what the terminal can show, and then either the
 * frame encoder or curses draws what differs. It keeps each aware of what the other has drawn. */
#ifndef DRIFTTY_TERM_FRAME_WRITER_H
#define DRIFTTY_TERM_FRAME_WRITER_H

#include "driftty/term/term.h"
#include "term/terminfo.h"

enum { PALETTE_SIZE = 256 };

struct palette_choice {
    int colors;            /* 0, 8, 16 or 256 */
    bool drop_backgrounds; /* the dark ones, and with them bold and all but 16 colours */
    bool drop_color;       /* white on black, where 0 colours would keep the terminal's own two */
    bool utf8;
    struct color_pattern (*pattern_of)(uint8_t background); /* may be null */
};

/* Fits a cell to what a terminal can show: fewer colours or none, no backgrounds, only ASCII.
 * Text that could be read before can be read after. A picture that is drawn in ANSI colours
 * keeps those that the terminal has. */
struct palette {
    struct palette_choice choice;
    uint8_t fg[PALETTE_SIZE]; /* a colour as text on black */
    uint8_t bg[PALETTE_SIZE]; /* a colour as a background, or as half of a block */
    bool bright[PALETTE_SIZE];
    struct color_pattern patterns[PALETTE_SIZE];
};

void palette_init(struct palette *palette, struct palette_choice choice);
/* Gives one of encoder.h's cells. Half blocks in colour are always upper halves. */
struct cell palette_fit(const struct palette *palette, struct cell cell);
/* An ASCII character to stand in for a glyph that cannot be shown. */
uint32_t palette_ascii_fallback(uint32_t glyph);

struct frame_writer;

/* Follows the options' colours and patterns, TERM, NO_COLOR and the locale, and fills in what they
 * say of the status, which it borrows. Null on failure. Only one may be open at a time. */
struct frame_writer *frame_writer_open(const struct term_options *options,
                                       struct term_status *status, struct error *error);
void frame_writer_close(struct frame_writer *frame_writer);

const struct terminfo *frame_writer_terminfo(const struct frame_writer *frame_writer);
/* Updates the status's count of colours. True if curses needs another description for that, which
 * applies from the next frame_writer_begin. */
bool frame_writer_set_colors(struct frame_writer *frame_writer, enum term_colors colors);

/* Curses takes the screen of the terminal on that descriptor, and gives it back. */
bool frame_writer_begin(struct frame_writer *frame_writer, int descriptor);
void frame_writer_end(struct frame_writer *frame_writer);
/* The screen may hold anything, so the next grid is drawn in full. */
void frame_writer_forget(struct frame_writer *frame_writer);

/* Takes the grid to show at the status's size, colours and detail. False if it is shown already;
 * otherwise call one of the next two. */
bool frame_writer_fit(struct frame_writer *frame_writer, const struct grid *grid);
/* Appends the bytes that show it. The description must be encodable. */
void frame_writer_encode(struct frame_writer *frame_writer, struct buffer *out);
/* Has curses show it, and returns an estimate of the bytes that were written. */
size_t frame_writer_draw_with_curses(struct frame_writer *frame_writer);

#endif
