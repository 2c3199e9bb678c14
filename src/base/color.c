#include "driftty/base/color.h"

#include <stdbool.h>
#include <stdlib.h>

#include "driftty/base/scalar.h"

enum { CUBE_START = 16, GREYS_START = 232, GREYS = 24 };
enum {
    VIVID_CHANNEL = 215, /* from here on a hue takes the bright one of its two colours */
    GREY_CHANNEL = 120,  /* a grey under this is the dark one, */
    WHITE_CHANNEL = 225, /* and from this on, white */
};

struct rgb color_rgb(int color)
{
    static const int CUBE[] = {0, 95, 135, 175, 215, 255};
    if (color >= GREYS_START) {
        const int grey = 8 + 10 * (color - GREYS_START);
        return (struct rgb){grey, grey, grey};
    }
    if (color >= CUBE_START) {
        const int i = color - CUBE_START;
        return (struct rgb){CUBE[i / 36], CUBE[i / 6 % 6], CUBE[i % 6]};
    }
    const int on = color >= ANSI_BRIGHT ? 255 : 190, off = color >= ANSI_BRIGHT ? 85 : 0;
    return (struct rgb){color & ANSI_RED ? on : off, color & ANSI_GREEN ? on : off,
                        color & ANSI_BLUE ? on : off};
}

static int rgb_distance(struct rgb a, struct rgb b)
{
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
}

static int cube_step(int channel)
{
    return channel < 48 ? 0 : int_clamp((channel - 35) / 40, 1, 5);
}

uint8_t color_nearest(struct rgb rgb)
{
    const int cube = CUBE_START + 36 * cube_step(rgb.r) + 6 * cube_step(rgb.g) + cube_step(rgb.b);
    const int grey = GREYS_START + int_clamp(((rgb.r + rgb.g + rgb.b) / 3 - 3) / 10, 0, GREYS - 1);
    const bool is_grey = rgb_distance(rgb, color_rgb(grey)) < rgb_distance(rgb, color_rgb(cube));
    return (uint8_t)(is_grey ? grey : cube);
}

uint8_t color_ansi(int color)
{
    const struct rgb c = color_rgb(color);
    const int high = int_max(c.r, int_max(c.g, c.b)), low = int_min(c.r, int_min(c.g, c.b));
    if (4 * (high - low) <= high)
        return high < GREY_CHANNEL    ? ANSI_BRIGHT
               : high < WHITE_CHANNEL ? ANSI_WHITE
                                      : ANSI_WHITE + ANSI_BRIGHT;
    const int lit = (3 * high + 2 * low) / 5; /* leaning to the primaries, so azure is blue */
    const int hue =
        (c.r > lit ? ANSI_RED : 0) | (c.g > lit ? ANSI_GREEN : 0) | (c.b > lit ? ANSI_BLUE : 0);
    return (uint8_t)(high >= VIVID_CHANNEL ? hue + ANSI_BRIGHT : hue);
}

uint8_t color_mix(int from, int to, double fraction)
{
    const struct rgb a = color_rgb(from), b = color_rgb(to);
    return color_nearest((struct rgb){int_round(real_lerp(a.r, b.r, fraction)),
                                      int_round(real_lerp(a.g, b.g, fraction)),
                                      int_round(real_lerp(a.b, b.b, fraction))});
}

int color_distance(int a, int b)
{
    return rgb_distance(color_rgb(a), color_rgb(b));
}
