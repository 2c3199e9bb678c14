/* Raises the barriers, walls and obstacles of a track whose ground is laid, and lays its patches.
 */
#ifndef DRIFTTY_TRACK_WALLS_H
#define DRIFTTY_TRACK_WALLS_H

#include "driftty/track/track.h"

/* Fails when they leave no way round. */
bool walls_build(struct track *track, struct track_faults *faults);

#endif
