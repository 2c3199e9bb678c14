/* The red, green and blue of xterm's 256 colours. */
#ifndef DRIFTTY_BASE_COLOR_H
#define DRIFTTY_BASE_COLOR_H

/* The first 16 colours. A hue is a sum of the primaries. */
enum { ANSI_BLACK, ANSI_RED, ANSI_GREEN, ANSI_BLUE = 4, ANSI_WHITE = 7, ANSI_BRIGHT = 8 };

/* Each from 0 to 255. */
struct rgb {
    int r, g, b;
};

/* Terminals differ on the first 16, so those get typical values. */
struct rgb color_rgb(int color);

#endif
