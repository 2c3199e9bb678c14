/* The frame encoder: from the grid that a terminal shows and the grid that is wanted, to few bytes.
 * It scrolls what has only moved, and draws the rest in an order that seldom changes the pen, since
 * a colour costs as much as eleven characters. It is pure.
 *
 * Its cells are in the terminal's own colours, as curses takes them too. Cells that look the same
 * are equal: a plain blank has its background for a foreground. Every wide character has a tail
 * with the same pen. */
#ifndef DRIFTTY_TERM_ENCODER_H
#define DRIFTTY_TERM_ENCODER_H

#include "driftty/base/grid.h"

/* A flag of their pens, beside those of enum pen_flag. */
enum { PEN_REVERSE = 0x80 };
enum { GLYPH_LAST_BLOCK = 0x259f, CSI_BYTES = 2 };

/* What a cell of the screen holds when that is not known. No cell that is wanted has it. */
enum { GLYPH_UNKNOWN = 1 };

static inline bool glyph_is_block(uint32_t glyph)
{
    return glyph >= GLYPH_UPPER_HALF && glyph <= GLYPH_LAST_BLOCK;
}

/* Whether only its background shows. */
static inline bool term_cell_is_blank(const struct cell *cell)
{
    return cell->glyph == ' ' && !(cell->pen.flags & PEN_REVERSE);
}

/* In many fonts a block is a pixel wider than its cell, and xterm leaves that pixel behind when the
 * block goes, unless the blank after it is sent again. Each points into a row with a next cell. */
static inline bool term_cell_leaves_overhang(const struct cell *old, const struct cell *new)
{
    return glyph_is_block(old->glyph) && !cell_same(old, new) && term_cell_is_blank(new + 1);
}

/* What a terminal has beyond cursor movement, bold and reverse. Brackets hold terminfo names. */
struct capabilities {
    int colors;        /* 0, 8, 16 or 256 */
    bool color_colons; /* it wants 38:5:N for 38;5;N */
    bool column;       /* moves to a column (hpa) */
    bool erase;        /* erases characters (ech) */
    bool repeat;       /* repeats a character (rep) */
    bool shift;        /* inserts and deletes characters (ich, dch) */
    bool scroll;       /* scrolls a band of rows (csr, indn, rin) */
    bool margins;      /* keeps those two between a left and a right margin */
};

/* Writes ECMA-48 control sequences. It follows the terminal's cursor and pen, and changes each by
 * the shortest sequence. Zeroed, it knows neither. */
struct control {
    struct capabilities can;
    struct buffer *out;
    bool cursor_known, pen_known;
    int x, y;
    struct pen pen;
    unsigned unscrolled_frames; /* the encoder's count of busy frames with no pane to scroll */
};

/* Writes ESC [ COUNT FINAL, leaving out a count of 1. */
void control_count(struct control *control, int count, char final);
/* Writes ESC [ FIRST ; SECOND FINAL, leaving out each that is 1. */
void control_pair(struct control *control, int first, int second, char final);
void control_move(struct control *control, int x, int y);
void control_pen(struct control *control, struct pen pen);

/* Of a number below 10000. */
static inline int control_digits(int number)
{
    return 1 + (number >= 10) + (number >= 100) + (number >= 1000);
}

/* These give the bytes that those would write; for a pen, roughly. */
int control_move_cost(const struct control *control, int x, int y);

static inline int control_count_cost(int count)
{
    return CSI_BYTES + control_digits(count) + (count != 1);
}

static inline int control_color_cost(int color)
{
    return (int)sizeof "31" + (color >= 16) * (int)(sizeof "5;16") + (color >= 100);
}

static inline int control_pen_cost(const struct control *control, struct pen pen)
{
    const struct pen old = control->pen;
    const int flipped = pen.flags ^ old.flags;
    int cost = flipped ? (int)sizeof "1" + ((flipped & old.flags) != 0) : 0;
    if (control->can.colors)
        cost += (pen.fg != old.fg) * control_color_cost(pen.fg) +
                (pen.bg != old.bg) * control_color_cost(pen.bg);
    return cost + (cost > 0) * CSI_BYTES;
}

/* Scrolls one pane if that saves bytes, and does the same to `shown`. False if none does. */
bool scroll_pane(struct control *control, const struct grid *shown, const struct grid *wanted);
/* Appends to the control's output, and makes `shown` equal to `wanted`. Both have the screen's
 * size. */
void encoder_write(struct control *control, const struct grid *shown, const struct grid *wanted);

#endif
