/* Builds a spline circuit: from its nodes to gates that reach across the road and its run-off. */
#ifndef DRIFTTY_TRACK_CIRCUIT_H
#define DRIFTTY_TRACK_CIRCUIT_H

#include "driftty/track/track.h"

/* Fills in the track's gates and waypoints. */
bool circuit_build(struct track *track, struct track_faults *faults);

#endif
