/* Generates the bubbles layout: a rectangle of tiles with bubbles on every side, inward and
 * outward, and bubbles on those. */
#ifndef DRIFTTY_TRACK_BUBBLES_GENERATOR_H
#define DRIFTTY_TRACK_BUBBLES_GENERATOR_H

#include "driftty/track/bubble.h"

/* The tiles in driving order from the finish. Returns their number. */
int bubbles_generate(const struct bubble_plan *plan, struct tile tiles[BUBBLE_MAX_TILES]);

#endif
