/* Where on a navigation mesh a traveller stands. */
#ifndef DRIFTTY_NAV_LOCATION_H
#define DRIFTTY_NAV_LOCATION_H

#include "driftty/nav/mesh.h"

struct nav_location {
    vec2 at;
    int triangle;
};

/* The point itself or, if it hugs a wall, a place beside it with room for the traveller. False when
 * the point is not walkable, or lies deep in a crack. */
bool nav_location_find(const struct nav_mesh *mesh, vec2 point, struct nav_location *place);

#endif
