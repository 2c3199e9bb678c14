/* The frame encoder: from the grid that a terminal shows and the grid that is wanted, to few bytes.
 * It scrolls what has only moved, and draws the rest in an order that seldom changes the pen, since
 * a colour costs as much as eleven characters. It is pure. */
#ifndef DRIFTTY_TERM_ENCODER_H
#define DRIFTTY_TERM_ENCODER_H

#include "term/control.h"

/* Appends to the control's output, and makes `shown` equal to `wanted`. Both have the screen's
 * size, and term_cell.h's cells. */
void encoder_write(struct control *control, const struct grid *shown, const struct grid *wanted);

#endif
