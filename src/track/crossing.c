#include "track/crossing.h"

#define ROUNDING_M2 1e-7

static bool straddles(struct segment line, struct segment other)
{
    const vec2 along = vec_sub(line.b, line.a);
    const double first = vec_cross(along, vec_sub(other.a, line.a));
    const double second = vec_cross(along, vec_sub(other.b, line.a));
    return real_min(first, second) < -ROUNDING_M2 && real_max(first, second) > ROUNDING_M2;
}

bool crossing_cuts(struct segment a, struct segment b)
{
    return straddles(a, b) && straddles(b, a);
}

struct segment crossing_gap(struct segment a, struct segment b)
{
    double share = 0;
    if (crossing_cuts(a, b) && segment_cross(a, b, &share))
        return (struct segment){vec_lerp(a.a, a.b, share), vec_lerp(a.a, a.b, share)};
    const struct segment ways[] = {{a.a, segment_nearest(b, a.a)},
                                   {a.b, segment_nearest(b, a.b)},
                                   {b.a, segment_nearest(a, b.a)},
                                   {b.b, segment_nearest(a, b.b)}};
    struct segment best = ways[0];
    for (int i = 1; i < COUNT_OF(ways); i++)
        if (vec_distance(ways[i].a, ways[i].b) < vec_distance(best.a, best.b))
            best = ways[i];
    return best;
}
