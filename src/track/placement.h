/* Puts the starting grid and the item boxes on a road whose walls stand. */
#ifndef DRIFTTY_TRACK_PLACEMENT_H
#define DRIFTTY_TRACK_PLACEMENT_H

#include "driftty/track/track.h"

bool placement_grid(struct track *track, struct track_faults *faults);
bool placement_boxes(struct track *track, struct track_faults *faults);
/* Why nothing can be put there, as in "inside an obstacle"; or null. */
const char *placement_fault(const struct track *track, vec2 point);

#endif
