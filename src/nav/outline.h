/* Turns shapes that cross and overlap into lattice edges that meet only at their ends, by snap
 * rounding: each line is bent through every marked lattice point whose square it touches. */
#ifndef DRIFTTY_NAV_OUTLINE_H
#define DRIFTTY_NAV_OUTLINE_H

#include "driftty/nav/mesh.h"
#include "nav/lattice.h"

/* Each shape has a key, and a point is labelled by the exclusive or of the keys of the shapes that
 * it is in. The rings share this key; those of obstacles are 64 random bits; a wall's is 0. */
#define OUTLINE_WALKABLE UINT64_C(1)

struct outline_edge {
    int from, to;
    uint64_t key;
};

/* The points are distinct, and in an order that is quick to triangulate. Edges may repeat. */
struct outline {
    struct lattice_point *points;
    int point_count;
    struct outline_edge *edges;
    int edge_count;
};

/* Where a corner comes close to a line, the line gets a point opposite it. So every narrow gap lies
 * between two points, and the length of a triangle's side tells whether it can be passed.
 * The outline is empty if the space is too complex. */
void outline_build(struct outline *outline, const struct nav_space *space);
void outline_free(struct outline *outline);

#endif
