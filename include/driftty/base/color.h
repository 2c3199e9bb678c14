/* The red, green and blue of xterm's 256 colours. */
#ifndef DRIFTTY_BASE_COLOR_H
#define DRIFTTY_BASE_COLOR_H

#include <stdint.h>
#include <stdlib.h>

/* The first 16 colours. A hue is a sum of the primaries. */
enum {
    ANSI_BLACK,
    ANSI_RED,
    ANSI_GREEN,
    ANSI_BLUE = 4,
    ANSI_WHITE = 7,
    ANSI_BRIGHT = 8,
    ANSI_COLORS = 16
};

/* Each from 0 to 255. */
struct rgb {
    int r, g, b;
};

/* What stands in for a background colour on a terminal that has too few: a character on black. */
struct color_pattern {
    char glyph; /* 0 for none */
    uint8_t color;
};

/* Terminals differ on the first 16, so those get typical values. */
extern const uint8_t color_channels[256][3];

static inline struct rgb color_rgb(int color)
{
    const uint8_t *channels = color_channels[color];
    return (struct rgb){channels[0], channels[1], channels[2]};
}

static inline int rgb_distance(struct rgb a, struct rgb b)
{
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
}

/* How unlike two colours look: 0 for the same, and 765 for black and white. */
static inline int color_distance(int a, int b)
{
    return rgb_distance(color_rgb(a), color_rgb(b));
}

/* The nearest of the 240 that all terminals agree on. */
uint8_t color_nearest(struct rgb rgb);
/* The one of the first 16 that has its hue. By distance, every muted colour would turn grey. Never
 * black. */
uint8_t color_ansi(int color);
/* The colour that fraction of the way from one to the other. */
uint8_t color_mix(int from, int to, double fraction);

#endif
