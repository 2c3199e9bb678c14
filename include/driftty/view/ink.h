/* The colours that the parts of the picture share. Those below 16 cost half as much to send. */
#ifndef DRIFTTY_VIEW_INK_H
#define DRIFTTY_VIEW_INK_H

#include "driftty/base/grid.h"

enum {
    INK_BLACK = COLOR_INDEX_BLACK,
    INK_WHITE = 15,
    INK_PANEL = 233,
    INK_RULE = 238,
    INK_DIM = 245,
    INK_TEXT = 252,
    INK_RED = 196,
    INK_ORANGE = 208,
    INK_GOLD = 220,
    INK_GREEN = 83,
    INK_CYAN = 51,
    INK_PINK = 207,
    INK_ROAD = 236,
    INK_HEADING = 235,
    INK_KERB = 160,
};

static inline struct pen ink_over(uint8_t color)
{
    return (struct pen){color, 0, PEN_OVER};
}

static inline struct pen ink_bold_over(uint8_t color)
{
    return (struct pen){color, 0, PEN_OVER | PEN_BOLD};
}

static inline struct pen ink_on_panel(uint8_t color)
{
    return (struct pen){color, INK_PANEL, 0};
}

/* Dark text on a plate of that colour. */
static inline struct pen ink_plate(uint8_t color)
{
    return (struct pen){INK_BLACK, color, 0};
}

#endif
