/* Builds an arena: a boundary with no road in it, and the places where cars start. */
#ifndef DRIFTTY_TRACK_ARENA_H
#define DRIFTTY_TRACK_ARENA_H

#include "driftty/track/track.h"

bool arena_lay(struct track *track, struct track_faults *faults);
/* Needs the walls. Whether the hunters can reach the player is for the navigation mesh to say. */
bool arena_place_starts(struct track *track, struct track_faults *faults);

#endif
