/* Finds out whether a track can be played, by having the computer play it. */
#ifndef DRIFTTY_RACE_PLAYABILITY_H
#define DRIFTTY_RACE_PLAYABILITY_H

#include "driftty/track/track.h"

/* The quick part, with no driving: no car starts walled in. */
bool playability_check_routes(const struct track *track, struct track_faults *faults);
/* On a road, a rival must get round, and `seconds` is its flying lap. In an arena, every hunter
 * must reach a parked player, and `seconds` is how long the last one took. */
bool playability_check(const struct track *track, double *seconds, struct track_faults *faults);

#endif
