/* Points snapped to whole numbers, and the exact orientation and in-circle tests that a
 * triangulation needs. */
#ifndef DRIFTTY_NAV_LATTICE_H
#define DRIFTTY_NAV_LATTICE_H

#include <stdbool.h>
#include <stdint.h>

#include "driftty/base/vec.h"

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

#endif
