/* A* over a navigation mesh: finds the triangles that a start and a goal lie in, and the sides to
 * cross between them. */
#ifndef DRIFTTY_NAV_SEARCH_H
#define DRIFTTY_NAV_SEARCH_H

#include <stdint.h>

#include "driftty/nav/mesh.h"

struct nav_location {
    vec2 at;
    int triangle;
};

/* The point itself or, if it is too near a wall, a point beside it where the agent fits. False when
 * the point is not walkable, or lies deep in a gap that is too narrow. */
bool nav_location_find(const struct nav_mesh *mesh, vec2 point, struct nav_location *location);

/* A portal is an open side, numbered 3 * triangle + side in the triangle that it leads into. */
struct nav_corridor {
    struct nav_location start, goal;
    const int *portals;
    int count;
};

struct nav_search {
    const struct nav_mesh *mesh;
    double weight;            /* of the distance that remains */
    struct nav_visit *visits; /* by portal */
    struct nav_open_node *heap;
    int heap_count;
    int *portals;
    uint64_t generation; /* tells this search's visits from older ones, so none need clearing */
};

void nav_search_init(struct nav_search *search, const struct nav_mesh *mesh);
void nav_search_free(struct nav_search *search);
/* Fills in the cheapest portals between the corridor's start and goal, which last until the next
 * search. On a large mesh they may cost up to 20% more. False when there is no way. */
bool nav_search_run(struct nav_search *search, struct nav_corridor *corridor);

#endif
