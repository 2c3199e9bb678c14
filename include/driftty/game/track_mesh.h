/* The navigation mesh of a track, road or arena, for the widest car. */
#ifndef DRIFTTY_GAME_TRACK_MESH_H
#define DRIFTTY_GAME_TRACK_MESH_H

#include "driftty/nav/mesh.h"
#include "driftty/track/track.h"

/* Release it with nav_mesh_free. */
void track_mesh_build(struct nav_mesh *mesh, const struct track *track);

#endif
