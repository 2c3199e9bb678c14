/* Puts the starting grid and the item boxes on a road whose walls stand. */
#ifndef DRIFTTY_TRACK_LAYOUT_H
#define DRIFTTY_TRACK_LAYOUT_H

#include "driftty/track/track.h"

bool layout_grid(struct track *track, struct track_faults *faults);
bool layout_boxes(struct track *track, struct track_faults *faults);
/* Why nothing can be put there, as in "inside an obstacle"; or null. */
const char *layout_misplaced(const struct track *track, vec2 point);

#endif
