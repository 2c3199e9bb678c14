#include "driftty/physics/body.h"

bool overlap_circle(vec2 centre, double radius, vec2 other, double other_radius,
                    struct overlap *overlap)
{
    const vec2 gap = vec_sub(centre, other);
    const double range = radius + other_radius;
    if (vec_dot(gap, gap) >= range * range)
        return false;
    const vec2 normal = vec_unit(gap);
    *overlap =
        (struct overlap){vec_step(other, normal, other_radius), normal, range - vec_length(gap)};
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

double body_bounce(struct body *a, struct body *b, const struct overlap *overlap)
{
    const vec2 normal = overlap->normal;
    const double closing = real_max(vec_dot(vec_sub(b->velocity, a->velocity), normal), 0);
    const double inverse_masses = a->inverse_mass + b->inverse_mass;
    if (inverse_masses == 0)
        return closing;

    const double shift = overlap->depth / inverse_masses;
    a->position = vec_step(a->position, normal, shift * a->inverse_mass);
    b->position = vec_step(b->position, normal, -shift * b->inverse_mass);

    const double impulse =
        (1 + real_max(a->restitution, b->restitution)) * closing / inverse_masses;
    a->velocity = vec_step(a->velocity, normal, impulse * a->inverse_mass);
    b->velocity = vec_step(b->velocity, normal, -impulse * b->inverse_mass);
    return closing;
}
