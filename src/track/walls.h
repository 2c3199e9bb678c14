/* Builds a track's barriers, walls, obstacles and surface patches, once it has its gates. */
#ifndef DRIFTTY_TRACK_WALLS_H
#define DRIFTTY_TRACK_WALLS_H

#include "driftty/track/track.h"

/* Fails when they leave no way round. */
bool walls_build(struct track *track, struct track_faults *faults);

#endif
