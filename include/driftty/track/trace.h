/* Follows a picture of tiles round from its finish, and says where it goes wrong. */
#ifndef DRIFTTY_TRACK_TRACE_H
#define DRIFTTY_TRACK_TRACE_H

#include "driftty/track/track.h"

/* Fills in the track's tiles. */
bool trace_tiles(struct track *track, struct track_faults *faults);

#endif
