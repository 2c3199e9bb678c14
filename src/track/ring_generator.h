/* Generates the ring layout: a clockwise rectangle of tiles, with bubbles that bulge outward from
 * its left and right. */
#ifndef DRIFTTY_TRACK_RING_GENERATOR_H
#define DRIFTTY_TRACK_RING_GENERATOR_H

#include "driftty/track/bubble.h"

/* The tiles in driving order from the finish. Returns their number. */
int ring_generate(const struct bubble_plan *plan, struct tile tiles[BUBBLE_MAX_TILES]);

#endif
