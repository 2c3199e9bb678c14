/* The colours that the parts of the picture share. Those below 16 cost half as much to send. */
#ifndef DRIFTTY_DRAW_COLORS_H
#define DRIFTTY_DRAW_COLORS_H

#include "driftty/base/grid.h"

enum {
    COLOR_BLACK = COLOR_INDEX_BLACK,
    COLOR_WHITE = 15,
    COLOR_PANEL = 233,
    COLOR_RULE = 238,
    COLOR_DIM = 245,
    COLOR_TEXT = 252,
    COLOR_RED = 196,
    COLOR_ORANGE = 208,
    COLOR_GOLD = 220,
    COLOR_GREEN = 83,
    COLOR_CYAN = 51,
    COLOR_PINK = 207,
    COLOR_ROAD = 236,
    COLOR_ROAD_DOWNHILL = 234,
    COLOR_ROAD_UPHILL = 238,
    COLOR_HEADING = 235,
    COLOR_KERB = 160,
};

static inline struct pen pen_over(uint8_t color)
{
    return (struct pen){color, 0, PEN_OVER};
}

static inline struct pen pen_bold_over(uint8_t color)
{
    return (struct pen){color, 0, PEN_OVER | PEN_BOLD};
}

static inline struct pen pen_on_panel(uint8_t color)
{
    return (struct pen){color, COLOR_PANEL, 0};
}

/* Black text on a background of that colour. */
static inline struct pen pen_black_on(uint8_t color)
{
    return (struct pen){COLOR_BLACK, color, 0};
}

#endif
