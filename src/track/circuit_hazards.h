/* Gives a generated circuit its landscape, and now and then a hazard that belongs there. */
#ifndef DRIFTTY_TRACK_CIRCUIT_HAZARDS_H
#define DRIFTTY_TRACK_CIRCUIT_HAZARDS_H

#include "driftty/base/rng.h"
#include "driftty/track/source.h"

/* To a tenth of a metre, which reads well in a track file. */
static inline vec2 circuit_round_point(vec2 at)
{
    return vec(int_round(10 * at.x) / 10.0, int_round(10 * at.y) / 10.0);
}

/* The nodes must be evenly spaced, some 14 m apart. */
void circuit_hazards_add(struct track_source *source, struct rng *rng);

#endif
