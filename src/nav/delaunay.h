/* The constrained Delaunay triangulation of an outline, built by flipping edges. */
#ifndef DRIFTTY_NAV_DELAUNAY_H
#define DRIFTTY_NAV_DELAUNAY_H

#include "nav/outline.h"

/* One direction of an edge, with its triangle on the right. Half h ^ 1 is the other direction. */
struct delaunay_half {
    int from;
    int next;     /* around the triangle */
    bool fixed;   /* part of the outline */
    uint64_t key; /* of the outline's edges that lie here, combined */
};

/* The outline's points come first, then the corners of a frame around them all. Half 0 is on the
 * frame and faces inward. */
struct delaunay {
    struct lattice_point *points;
    struct delaunay_half *halves;
    int half_count;
};

void delaunay_build(struct delaunay *delaunay, const struct outline *outline);
void delaunay_free(struct delaunay *delaunay);

#endif
