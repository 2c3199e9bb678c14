/* The steps of track_build. */
#ifndef DRIFTTY_TRACK_BUILD_H
#define DRIFTTY_TRACK_BUILD_H

#include "driftty/track/spline.h"

/* The asphalt of a sharp corner may overlap for this many widths along the road. */
#define CORNER_WIDTHS 8.0

/* Follows the picture round from its finish, and fills in the tiles, waypoints and gates. */
bool tiles_build(struct track *track, struct track_faults *faults);
/* Fills in the waypoints, and gates that span the road and its run-off. */
bool circuit_build(struct track *track, struct track_faults *faults);
/* Gives the samples their levels, and makes decks of those that pass over the road. */
void bridges_mark(struct spline *spline, double runoff);
/* Whether one of the samples is on a deck that passes clear over the other. */
bool bridges_keep_apart(const struct spline *spline, int a, int b);
/* Fills in each gate's forward, distance and curvature, the length and the index of strips. */
void track_measure_gates(struct track *track);

/* Builds the barriers, walls, obstacles and surface patches, once there are gates. Fails when they
 * leave no way round. */
bool walls_build(struct track *track, struct track_faults *faults);
/* Makes the ground, once there are bounds. A flat track gets none. */
void ground_build(struct track *track);

#endif
