/* Fits a cell to what a terminal can show: fewer colours or none, no backgrounds, only ASCII.
 * Text that could be read before can be read after. A picture that is drawn in ANSI colours
 * keeps those that the terminal has. */
#ifndef DRIFTTY_TERM_PALETTE_H
#define DRIFTTY_TERM_PALETTE_H

#include "driftty/base/color.h"
#include "term/encoder.h"

enum { PALETTE_SIZE = 256 };

struct palette_choice {
    int colors;            /* 0, 8, 16 or 256 */
    bool drop_backgrounds; /* the dark ones, and with them bold and all but 16 colours */
    bool drop_color;       /* white on black, where 0 colours would keep the terminal's own two */
    bool utf8;
    struct color_pattern (*pattern_of)(uint8_t background); /* may be null */
};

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

#endif
