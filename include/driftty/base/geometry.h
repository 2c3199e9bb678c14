/* Boxes, segments and polygons, with their distance, crossing and containment tests. */
#ifndef DRIFTTY_BASE_GEOMETRY_H
#define DRIFTTY_BASE_GEOMETRY_H

#include <stdbool.h>

#include "driftty/base/vec.h"

struct box {
    vec2 min, max;
};

struct segment {
    vec2 a, b;
};

/* Closed, wound either way, and maybe concave. The points are borrowed. */
struct polygon {
    const vec2 *points;
    int count;
};

static inline struct box box_around(vec2 centre, double range)
{
    return (struct box){{centre.x - range, centre.y - range}, {centre.x + range, centre.y + range}};
}

/* The smallest box that holds both. */
static inline struct box box_include(struct box box, vec2 point)
{
    return (struct box){{real_min(box.min.x, point.x), real_min(box.min.y, point.y)},
                        {real_max(box.max.x, point.x), real_max(box.max.y, point.y)}};
}

struct box box_grow(struct box box, double margin);
bool box_contains(struct box box, vec2 point);

/* Where along the segment, from 0 to 1, it is nearest to the point. */
double segment_fraction(struct segment segment, vec2 point);
vec2 segment_nearest(struct segment segment, vec2 point);
double segment_distance(struct segment segment, vec2 point);
/* Whether they meet, and if `fraction` is not null, how far along `path`. Parallels never do. */
bool segment_cross(struct segment path, struct segment other, double *fraction);
/* Whether each passes clean through the other. Segments that only touch do not, and neither do two
 * pieces of one straight line, whatever their rounding errors. */
bool segment_cuts(struct segment a, struct segment b);
/* The shortest segment from one to the other, which is a point if they meet. */
struct segment segment_gap(struct segment a, struct segment b);
struct box segment_bounds(struct segment segment);

struct segment polygon_edge(struct polygon polygon, int index);
bool polygon_contains(struct polygon polygon, vec2 point);
/* The nearest point of the outline. */
vec2 polygon_nearest(struct polygon polygon, vec2 point);
struct box polygon_bounds(struct polygon polygon);

#endif
