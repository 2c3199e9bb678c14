#include "driftty/base/color.h"

#include <stdbool.h>

#include "driftty/base/scalar.h"

enum { CUBE_START = 16, GREYS_START = 232, GREYS = 24 };
enum {
    VIVID_CHANNEL = 215, /* from here on a hue takes the bright one of its two colours */
    GREY_CHANNEL = 120,  /* a grey under this is the dark one, */
    WHITE_CHANNEL = 225, /* and from this on, white */
};

/* clang-format off */
#define BLUES(r, g) {r, g, 0}, {r, g, 95}, {r, g, 135}, {r, g, 175}, {r, g, 215}, {r, g, 255}
#define CUBE_FACE(r) BLUES(r, 0), BLUES(r, 95), BLUES(r, 135), BLUES(r, 175), BLUES(r, 215), BLUES(r, 255)
#define GREY(n) {8 + 10 * (n), 8 + 10 * (n), 8 + 10 * (n)}
#define SIX_GREYS(n) GREY(n), GREY((n) + 1), GREY((n) + 2), GREY((n) + 3), GREY((n) + 4), GREY((n) + 5)
#define HUES(off, on) {off, off, off}, {on, off, off}, {off, on, off}, {on, on, off}, \
                      {off, off, on}, {on, off, on}, {off, on, on}, {on, on, on}
const uint8_t color_channels[256][3] = {
    HUES(0, 190), HUES(85, 255),
    CUBE_FACE(0), CUBE_FACE(95), CUBE_FACE(135), CUBE_FACE(175), CUBE_FACE(215), CUBE_FACE(255),
    SIX_GREYS(0), SIX_GREYS(6), SIX_GREYS(12), SIX_GREYS(18)};
/* clang-format on */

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
