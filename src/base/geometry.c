#include "driftty/base/geometry.h"

/* A cross product this small is rounding error. */
#define ROUNDING_M2 1e-7

struct box box_grow(struct box box, double margin)
{
    return (struct box){vec_sub(box.min, vec(margin, margin)),
                        vec_add(box.max, vec(margin, margin))};
}

bool box_contains(struct box box, vec2 point)
{
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y &&
           point.y <= box.max.y;
}

double segment_fraction(struct segment segment, vec2 point)
{
    const vec2 delta = vec_sub(segment.b, segment.a);
    const double along = vec_dot(vec_sub(point, segment.a), delta);
    const double whole = vec_dot(delta, delta);
    return along <= 0 ? 0 : along >= whole ? 1 : along / whole;
}

vec2 segment_nearest(struct segment segment, vec2 point)
{
    return vec_lerp(segment.a, segment.b, segment_fraction(segment, point));
}

double segment_distance(struct segment segment, vec2 point)
{
    return vec_distance(segment_nearest(segment, point), point);
}

bool segment_cross(struct segment path, struct segment other, double *fraction)
{
    const vec2 delta = vec_sub(path.b, path.a);
    const vec2 other_delta = vec_sub(other.b, other.a);
    const double turn = vec_cross(delta, other_delta);
    if (turn == 0)
        return false;
    const vec2 gap = vec_sub(other.a, path.a);
    const double along = vec_cross(gap, other_delta) / turn;
    const double along_other = vec_cross(gap, delta) / turn;
    if (along < 0 || along > 1 || along_other < 0 || along_other > 1)
        return false;
    if (fraction)
        *fraction = along;
    return true;
}

static bool straddles(struct segment line, struct segment other)
{
    const vec2 along = vec_sub(line.b, line.a);
    const double first = vec_cross(along, vec_sub(other.a, line.a));
    const double second = vec_cross(along, vec_sub(other.b, line.a));
    return real_min(first, second) < -ROUNDING_M2 && real_max(first, second) > ROUNDING_M2;
}

bool segment_cuts(struct segment a, struct segment b)
{
    return straddles(a, b) && straddles(b, a);
}

struct segment segment_gap(struct segment a, struct segment b)
{
    double fraction = 0;
    if (segment_cuts(a, b) && segment_cross(a, b, &fraction))
        return (struct segment){vec_lerp(a.a, a.b, fraction), vec_lerp(a.a, a.b, fraction)};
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

struct box segment_bounds(struct segment segment)
{
    return box_include(box_around(segment.a, 0), segment.b);
}

struct segment polygon_edge(struct polygon polygon, int index)
{
    const int next = index + 1 < polygon.count ? index + 1 : 0;
    return (struct segment){polygon.points[index], polygon.points[next]};
}

bool polygon_contains(struct polygon polygon, vec2 point)
{
    bool inside = false;
    for (int i = 0; i < polygon.count; i++) {
        const struct segment edge = polygon_edge(polygon, i);
        if ((edge.a.y > point.y) == (edge.b.y > point.y))
            continue;
        /* Always from the top, so that polygons round a shared edge alike and leave no crack. */
        const vec2 top = edge.a.y < edge.b.y ? edge.a : edge.b;
        const vec2 bottom = edge.a.y < edge.b.y ? edge.b : edge.a;
        if (point.x < real_lerp(top.x, bottom.x, (point.y - top.y) / (bottom.y - top.y)))
            inside = !inside;
    }
    return inside;
}

vec2 polygon_nearest(struct polygon polygon, vec2 point)
{
    vec2 best = polygon.points[0];
    double best_square = INFINITY;
    for (int i = 0; i < polygon.count; i++) {
        const vec2 candidate = segment_nearest(polygon_edge(polygon, i), point);
        const vec2 gap = vec_sub(candidate, point);
        if (vec_dot(gap, gap) < best_square) {
            best_square = vec_dot(gap, gap);
            best = candidate;
        }
    }
    return best;
}

struct box polygon_bounds(struct polygon polygon)
{
    struct box bounds = box_around(polygon.points[0], 0);
    for (int i = 1; i < polygon.count; i++)
        bounds = box_include(bounds, polygon.points[i]);
    return bounds;
}
