/* Works out what follows from where the gates stand, whichever kind of road laid them. */
#ifndef DRIFTTY_TRACK_GATES_H
#define DRIFTTY_TRACK_GATES_H

#include "driftty/track/track.h"

/* Fills in each gate's forward, distance and curvature, the length and the index of strips. */
void gates_measure(struct track *track);

#endif
