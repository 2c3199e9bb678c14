/* The constrained Delaunay triangulation under a mesh. Points are snapped to a lattice of whole
 * numbers, so that the orientation and in-circle tests are exact. */
#ifndef DRIFTTY_NAV_TRIANGULATION_H
#define DRIFTTY_NAV_TRIANGULATION_H

#include <stdint.h>

#include "driftty/nav/mesh.h"

/* Snapped points stay within the limit. The predicates are exact up to four times as far. */
enum { LATTICE_PER_METRE = 256, LATTICE_LIMIT = 1 << 23 };

struct lattice_point {
    int64_t x, y;
};

struct lattice_point lattice_snap(vec2 point);
vec2 lattice_metres(struct lattice_point point);

/* Twice the triangle's area: positive when c lies to the right of the way from a to b. */
static inline int64_t lattice_turn(struct lattice_point a, struct lattice_point b,
                                   struct lattice_point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Whether c and d lie on opposite sides of the line through a and b, and neither on it. */
bool lattice_separates(struct lattice_point a, struct lattice_point b, struct lattice_point c,
                       struct lattice_point d);
/* Whether d is strictly inside the circle through a, b and c, which turn right. */
bool lattice_in_circle(struct lattice_point a, struct lattice_point b, struct lattice_point c,
                       struct lattice_point d);

/* An outline is made of shapes that cross and overlap, but its edges meet only at their ends. That
 * is snap rounding: each line is bent through every marked lattice point whose square it touches.
 */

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

/* One direction of an edge, with its triangle on the right. Half h ^ 1 is the other direction. */
struct delaunay_half {
    int from;
    int next;     /* around the triangle */
    bool fixed;   /* part of the outline */
    uint64_t key; /* of the outline's edges that lie here, combined */
};

/* Triangulates by flipping edges. The caller frees the halves. The outline's points are numbered
 * first, then the corners of a frame around them all. Half 0 is on the frame and faces inward. */
struct delaunay_half *delaunay_build(const struct outline *outline, int *half_count);

#endif
