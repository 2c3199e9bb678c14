/* A grid as square pixels, two to a cell, using the half block characters. */
#ifndef DRIFTTY_DRAW_PIXEL_H
#define DRIFTTY_DRAW_PIXEL_H

#include "driftty/base/grid.h"

/* The brighter pixel is the glyph and the darker its background, so the shape needs no colour. */
struct cell pixel_pair(uint8_t upper, uint8_t lower);
/* y counts half rows. Text counts as its background, and what is off the grid as 0. */
uint8_t pixel_get(const struct grid *grid, int x, int y);
/* y counts half rows. A cell that held text loses it. Clipped. */
void pixel_put(const struct grid *grid, int x, int y, uint8_t color);

#endif
