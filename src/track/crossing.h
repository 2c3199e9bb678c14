/* How two pieces of barrier lie to each other. */
#ifndef DRIFTTY_TRACK_CROSSING_H
#define DRIFTTY_TRACK_CROSSING_H

#include "driftty/base/geometry.h"

/* Whether each passes clean through the other. Pieces that touch do not, and neither do two pieces
 * of one straight, whatever rounding has done to them. */
bool crossing_cuts(struct segment a, struct segment b);
/* The shortest way from one to the other, which is a point if they meet. */
struct segment crossing_gap(struct segment a, struct segment b);

#endif
