/* Builds a track from its source: the road or arena, the walls, the starts and the item boxes. */
#ifndef DRIFTTY_TRACK_BUILD_H
#define DRIFTTY_TRACK_BUILD_H

#include "driftty/track/track.h"

/* On failure there is at least one fault, and nothing to free. */
bool track_build(struct track *track, const struct track_source *source,
                 struct track_faults *faults);

#endif
