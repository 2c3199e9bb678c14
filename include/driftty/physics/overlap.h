/* Whether a circle overlaps another shape, and by how much. */
#ifndef DRIFTTY_PHYSICS_OVERLAP_H
#define DRIFTTY_PHYSICS_OVERLAP_H

#include "driftty/base/geometry.h"

struct overlap {
    vec2 point;  /* on the other shape's outline */
    vec2 normal; /* the unit direction that takes the circle out */
    double depth;
};

/* Each fills in `overlap` only when it returns true. */
bool overlap_circle(vec2 centre, double radius, vec2 other, double other_radius,
                    struct overlap *overlap);
bool overlap_segment(vec2 centre, double radius, struct segment segment, struct overlap *overlap);
/* The polygon is solid: a circle inside it overlaps all the way to the nearest edge. */
bool overlap_polygon(vec2 centre, double radius, struct polygon polygon, struct overlap *overlap);

#endif
