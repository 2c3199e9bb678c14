/* Numerals three cells wide and three tall, to be read out of the corner of an eye. */
#ifndef DRIFTTY_VIEW_DIGITS_H
#define DRIFTTY_VIEW_DIGITS_H

#include "driftty/base/grid.h"

enum { DIGITS_COLUMNS = 3, DIGITS_ROWS = 3 };

/* Draws over the background that is there. */
void digits_draw(const struct grid *grid, int x, int y, int digit, uint8_t color, bool blocks);

#endif
