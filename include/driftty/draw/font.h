/* A large pixel font for digits, times and ordinals. */
#ifndef DRIFTTY_DRAW_FONT_H
#define DRIFTTY_DRAW_FONT_H

#include "driftty/draw/camera.h"

/* In pixels. A digit's pitch includes the gap after it. */
enum { FONT_HEIGHT = 5, FONT_DIGIT_PITCH = 4 };

/* Draws the characters that it has, each pixel `scale` wide and tall, with a colour for each row of
 * the font. y counts half rows, so an even y and scale need no half blocks. Returns the column
 * after the text. */
int font_draw(const struct grid *grid, struct cell_index at, int scale,
              const uint8_t colors[FONT_HEIGHT], const char *text);

#endif
