#include "driftty/base/color.h"

enum { CUBE_START = 16, GREYS_START = 232 };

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
