#include "driftty/physics/overlap.h"

bool overlap_circle(vec2 centre, double radius, vec2 other, double other_radius,
                    struct overlap *overlap)
{
    const vec2 gap = vec_sub(centre, other);
    const double reach = radius + other_radius;
    if (vec_dot(gap, gap) >= reach * reach)
        return false;
    const vec2 normal = vec_unit(gap);
    *overlap =
        (struct overlap){vec_step(other, normal, other_radius), normal, reach - vec_length(gap)};
    return true;
}

bool overlap_segment(vec2 centre, double radius, struct segment segment, struct overlap *overlap)
{
    return overlap_circle(centre, radius, segment_nearest(segment, centre), 0, overlap);
}

bool overlap_polygon(vec2 centre, double radius, struct polygon polygon, struct overlap *overlap)
{
    const vec2 nearest = polygon_nearest(polygon, centre);
    if (!polygon_contains(polygon, centre))
        return overlap_circle(centre, radius, nearest, 0, overlap);
    const vec2 way_out = vec_sub(nearest, centre);
    *overlap = (struct overlap){nearest, vec_unit(way_out), radius + vec_length(way_out)};
    return true;
}
