/* A* over a navigation mesh: which sides of triangles to cross on the way to a place. */
#ifndef DRIFTTY_NAV_SEARCH_H
#define DRIFTTY_NAV_SEARCH_H

#include <stdint.h>

#include "nav/location.h"

/* A door is an open side, numbered 3 * triangle + side in the triangle that it leads into. */
struct nav_corridor {
    struct nav_location start, goal;
    const int *doors;
    int count;
    double cost; /* the distance from start to goal by way of the middle of each door */
};

struct nav_search {
    const struct nav_mesh *mesh;
    struct nav_visit *visits; /* by door */
    struct nav_lead *heap;
    int heap_count;
    int *doors;
    uint64_t round; /* tells this search's visits from older ones, so that none need clearing */
};

void nav_search_init(struct nav_search *search, const struct nav_mesh *mesh);
void nav_search_free(struct nav_search *search);
/* Fills in the cheapest doors between the corridor's start and goal, which last until the next
 * search. False when there is no way. */
bool nav_search_run(struct nav_search *search, struct nav_corridor *corridor);

#endif
