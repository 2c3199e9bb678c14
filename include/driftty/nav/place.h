/* Where on a navigation mesh a traveller stands. */
#ifndef DRIFTTY_NAV_PLACE_H
#define DRIFTTY_NAV_PLACE_H

#include "driftty/nav/mesh.h"

struct nav_place {
    vec2 at;
    int triangle;
};

/* The point itself or, if it hugs a wall, a place beside it with room for the traveller. False when
 * the point is not walkable, or lies deep in a crack. */
bool nav_place_find(const struct nav_mesh *mesh, vec2 point, struct nav_place *place);

#endif
