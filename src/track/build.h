/* The steps of track_build. */
#ifndef DRIFTTY_TRACK_BUILD_H
#define DRIFTTY_TRACK_BUILD_H

#include "driftty/track/track.h"

/* Follows the picture round from its finish, and fills in the tiles, waypoints and gates. */
bool tiles_build(struct track *track, struct track_faults *faults);
/* Fills in the waypoints, and gates that span the road and its run-off. */
bool circuit_build(struct track *track, struct track_faults *faults);
/* Fills in each gate's forward, distance and curvature, the length and the index of strips. */
void track_measure_gates(struct track *track);

/* Builds the barriers, walls, obstacles and surface patches, once there are gates. Fails when they
 * leave no way round. */
bool walls_build(struct track *track, struct track_faults *faults);

#endif
