/* Numerals in half blocks, large enough to be read out of the corner of an eye. */
#ifndef DRIFTTY_VIEW_DIGITS_H
#define DRIFTTY_VIEW_DIGITS_H

#include "driftty/base/grid.h"

enum { DIGITS_COLUMNS = 3 };

/* y counts half rows, and a numeral is five of them tall. */
void digits_draw(const struct grid *grid, int x, int y, int digit, uint8_t color);

#endif
