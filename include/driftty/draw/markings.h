/* Where the paint on a road lies, so that every view shows the same road. */
#ifndef DRIFTTY_DRAW_MARKINGS_H
#define DRIFTTY_DRAW_MARKINGS_H

#include "driftty/track/track.h"

#define MARKINGS_KERB_M 1.4
#define MARKINGS_SLOT_HALF_WIDTH_M 2.0

/* The part of the centre line's nth dash that lies between a gate and the next, counting from 0.
 * False when there are no more. */
bool markings_dash(const struct gate *gate, const struct gate *next, int nth, struct segment *dash);
/* The line in front of that slot of the starting grid. */
struct segment markings_slot_line(const struct track *track, int slot);

#endif
