/* Builds an arena: a boundary with no road in it, and the points where cars start. */
#ifndef DRIFTTY_TRACK_ARENA_H
#define DRIFTTY_TRACK_ARENA_H

#include "driftty/track/track.h"

/* A slanting boundary is hard to judge from its numbers. This moves a start that misses it by a few
 * metres to just inside, and says whether it did. */
bool arena_move_start_inside(const struct track_source *source, vec2 *start);
bool arena_build(struct track *track, struct track_faults *faults);
/* Needs the walls. Whether the hunters can reach the player is for the navigation mesh to say. */
bool arena_set_starts(struct track *track, struct track_faults *faults);

#endif
