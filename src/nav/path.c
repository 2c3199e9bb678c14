/* The funnel algorithm finds the shortest path through the corridor for a point. Then each corner
 * grows to a disc of its clearance: corners that the path now cuts into are added, and those that
 * it no longer touches are dropped. */
#include "driftty/nav/path.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "nav/search.h"

/* An arc around a corner is drawn as straight pieces outside it, which bend by at most this. */
#define SHARPEST_BEND_RAD (30 * TRIG_DEGREE)
/* The path may cut this deep into a disc, so that it does not bend at each of a row of corners. */
#define TOLERANCE_M 0.02
/* Capacity for the ends, and for corners near them that belong to no portal. */
enum { SPARE_CORNERS = 32 };
/* Bounds the work on a path that does not converge, in a gap too tight for the agent. */
enum { CHANGES_PER_PORTAL = 4 };

enum hand { LEFT = -1, RIGHT = 1 };

/* A corner that the path bends around, or one of its ends. */
struct corner {
    vec2 at;
    double offset;   /* how far to the right of the path it is; negative on the left */
    int first, last; /* the portals that it is an end of */
};

struct nav_finder {
    struct nav_search search;
    struct nav_corridor corridor;
    struct corner *corners;
    int count, capacity;
};

/* The straight part of the path between two corners. */
struct leg {
    vec2 start, direction;
    double length;
};

/* The corner that a leg cuts deepest into. */
struct deepest_cut {
    struct leg leg;
    struct corner corner;
    double depth;
};

static const struct nav_vertex *portal_vertex(const struct nav_finder *finder, int index,
                                              enum hand hand)
{
    const int portal = finder->corridor.portals[index];
    const struct nav_mesh *mesh = finder->search.mesh;
    return &mesh->vertices[mesh->triangles[portal / 3].corners[(portal + (hand == LEFT)) % 3]];
}

/* A disc shrinks so that it does not cover an end of the path. */
static struct corner make_corner(const struct nav_finder *finder, const struct nav_vertex *vertex,
                                 enum hand hand, int portal)
{
    const double to_end = real_min(vec_distance(vertex->at, finder->corridor.start.at),
                                   vec_distance(vertex->at, finder->corridor.goal.at));
    return (struct corner){vertex->at, (int)hand * real_min(vertex->clearance, to_end), portal,
                           portal};
}

static struct corner portal_corner(const struct nav_finder *finder, int portal, enum hand hand)
{
    const struct nav_vertex *vertex = portal_vertex(finder, portal, hand);
    struct corner corner = make_corner(finder, vertex, hand, portal);
    while (corner.first > 0 && portal_vertex(finder, corner.first - 1, hand) == vertex)
        corner.first--;
    while (corner.last + 1 < finder->corridor.count &&
           portal_vertex(finder, corner.last + 1, hand) == vertex)
        corner.last++;
    return corner;
}

/* From the last corner to one side of a portal. The goal counts as a last portal without width. */
static vec2 vector_to(const struct nav_finder *finder, int portal, enum hand hand)
{
    const struct nav_corridor *corridor = &finder->corridor;
    const vec2 at =
        portal < corridor->count ? portal_vertex(finder, portal, hand)->at : corridor->goal.at;
    return vec_sub(at, finder->corners[finder->count - 1].at);
}

/* Narrows the view from the last corner, portal by portal. Where one side of the view crosses the
 * other, the other is the next corner. False when the goal is in view. */
static bool add_next_bend(struct nav_finder *finder)
{
    const int first = finder->corners[finder->count - 1].last + 1;
    int limits[] = {first, first};
    for (int portal = first + 1; portal <= finder->corridor.count; portal++) {
        for (int i = 0; i < 2; i++) {
            const enum hand hand = i == 0 ? LEFT : RIGHT;
            const enum hand other = i == 0 ? RIGHT : LEFT;
            const vec2 view = vector_to(finder, portal, hand);
            if ((int)hand * vec_cross(vector_to(finder, limits[i], hand), view) > 0)
                continue;
            if ((int)hand * vec_cross(vector_to(finder, limits[1 - i], other), view) < 0) {
                finder->corners[finder->count++] = portal_corner(finder, limits[1 - i], other);
                return true;
            }
            limits[i] = portal;
        }
    }
    return false;
}

/* The leg from that corner to the next. */
static struct leg funnel_leg(const struct nav_finder *finder, int corner)
{
    const struct corner *from = &finder->corners[corner];
    const vec2 delta = vec_sub(from[1].at, from->at);
    const double aside = from[1].offset - from->offset;
    const double length = sqrt(real_max(vec_dot(delta, delta) - aside * aside, 0));
    const vec2 direction = vec_unit(vec_step(vec_scale(delta, length), vec_right(delta), -aside));
    return (struct leg){vec_step(from->at, vec_right(direction), -from->offset), direction, length};
}

/* Whether the point is beside the leg and within range of it. Cheap, for most are not. */
static bool passes_near(const struct leg *leg, vec2 point, double range)
{
    const vec2 gap = vec_sub(point, leg->start);
    const double along = vec_dot(leg->direction, gap);
    return along > 0 && along < leg->length && fabs(vec_cross(leg->direction, gap)) < range;
}

static void keep_deeper(struct deepest_cut *cut, struct corner corner)
{
    const double aside = vec_cross(cut->leg.direction, vec_sub(corner.at, cut->leg.start));
    const double depth = corner.offset > 0 ? corner.offset - aside : aside - corner.offset;
    if (depth > cut->depth) {
        cut->depth = depth;
        cut->corner = corner;
    }
}

static void check_portals(const struct nav_finder *finder, int first, int last,
                          struct deepest_cut *cut)
{
    /* Growing the discs may have moved the path this far past a corner. */
    const double range = finder->search.mesh->radius + finder->search.mesh->margin + TOLERANCE_M;
    for (int portal = int_max(first, 0); portal <= int_min(last, finder->corridor.count - 1);
         portal++) {
        if (passes_near(&cut->leg, portal_vertex(finder, portal, LEFT)->at, range))
            keep_deeper(cut, portal_corner(finder, portal, LEFT));
        if (passes_near(&cut->leg, portal_vertex(finder, portal, RIGHT)->at, range))
            keep_deeper(cut, portal_corner(finder, portal, RIGHT));
    }
}

/* Before the first portal and after the last, the path can graze corners outside the corridor. */
static void check_outside_corners(const struct nav_finder *finder, int portal,
                                  struct deepest_cut *cut)
{
    const struct nav_mesh *mesh = finder->search.mesh;
    const struct leg *leg = &cut->leg;
    const struct segment line = {leg->start, vec_step(leg->start, leg->direction, leg->length)};
    FOR_EACH_NEAR (triangle, &mesh->index, box_grow(segment_bounds(line), mesh->radius)) {
        for (int i = 0; i < 3; i++) {
            const struct nav_vertex corner = {nav_mesh_side(mesh, triangle, i).a, mesh->radius};
            if (!passes_near(leg, corner.at, corner.clearance))
                continue;
            const bool on_right = vec_cross(leg->direction, vec_sub(corner.at, leg->start)) > 0;
            keep_deeper(cut, make_corner(finder, &corner, on_right ? RIGHT : LEFT, portal));
        }
    }
}

static bool add_cut_corner(struct nav_finder *finder, int leg)
{
    struct corner *from = &finder->corners[leg];
    const struct corner *to = from + 1;
    struct deepest_cut cut = {.leg = funnel_leg(finder, leg), .depth = TOLERANCE_M};
    check_portals(finder, int_min(from->first, to->first), int_max(from->last, to->last), &cut);
    if (cut.depth == TOLERANCE_M && (from->first < 0 || to->last == finder->corridor.count))
        check_outside_corners(finder, from->first < 0 ? from->first : to->last, &cut);
    if (cut.depth == TOLERANCE_M || finder->count == finder->capacity)
        return false;
    memmove(from + 2, from + 1, (size_t)(finder->count++ - leg - 1) * sizeof *from);
    from[1] = cut.corner;
    return true;
}

/* Drops a corner that is not needed, because the path bends away from it. A sharp bend that way is
 * really more than half a turn around it, as at the end of a wall. */
static bool drop_unused_corner(struct nav_finder *finder, int corner)
{
    const vec2 in = funnel_leg(finder, corner - 1).direction;
    const vec2 out = funnel_leg(finder, corner).direction;
    const struct corner *self = &finder->corners[corner];
    const bool repeated = corner > 1 && vec_distance(self[-1].at, self->at) == 0;
    if (!repeated && (vec_cross(in, out) * self->offset >= 0 || vec_dot(in, out) < 0))
        return false;
    LIST_DROP(finder->corners, finder->count, corner);
    return true;
}

/* Leaves the start, the bends and the goal in `corners`. */
static void run_funnel(struct nav_finder *finder)
{
    const struct nav_corridor *corridor = &finder->corridor;
    finder->count = 0;
    finder->corners[finder->count++] = (struct corner){corridor->start.at, 0, -1, -1};
    while (add_next_bend(finder))
        continue;
    finder->corners[finder->count++] =
        (struct corner){corridor->goal.at, 0, corridor->count, corridor->count};

    int changes_left = CHANGES_PER_PORTAL * corridor->count + SPARE_CORNERS;
    for (int leg = 0; leg < finder->count - 1 && changes_left > 0;) {
        if (add_cut_corner(finder, leg))
            changes_left--;
        else if (leg > 0 && drop_unused_corner(finder, leg))
            leg--;
        else
            leg++;
    }
}

/* Writes a path, and goes on measuring when it is full. */
struct writer {
    struct nav_path *path;
    vec2 last;
};

struct nav_finder *nav_finder_new(const struct nav_mesh *mesh)
{
    struct nav_finder *finder = MEMORY_NEW(struct nav_finder, 1);
    nav_search_init(&finder->search, mesh);
    finder->capacity = 3 * mesh->triangle_count + SPARE_CORNERS;
    finder->corners = MEMORY_NEW(struct corner, finder->capacity);
    return finder;
}

void nav_finder_free(struct nav_finder *finder)
{
    if (!finder)
        return;
    nav_search_free(&finder->search);
    free(finder->corners);
    free(finder);
}

static void write_point(struct writer *writer, vec2 point)
{
    struct nav_path *path = writer->path;
    const double step = vec_distance(writer->last, point);
    if (path->count < NAV_PATH_POINTS && (step > 0 || path->count == 0))
        path->points[path->count++] = point;
    path->length += step;
    writer->last = point;
}

static void write_bend(struct writer *writer, const struct nav_finder *finder, int index)
{
    const struct corner *corner = &finder->corners[index];
    const vec2 in = funnel_leg(finder, index - 1).direction;
    double bend = trig_between(in, funnel_leg(finder, index).direction);
    if (bend * corner->offset < 0 && fabs(bend) > TRIG_PI / 2)
        bend += bend < 0 ? TRIG_TURN : -TRIG_TURN;
    const int pieces = 1 + (int)(fabs(bend) / SHARPEST_BEND_RAD);
    const double range = corner->offset / trig_cos(bend / pieces / 2);
    for (int i = 0; i < pieces; i++) {
        const vec2 along = trig_direction(trig_angle(in) + bend * (i + 0.5) / pieces);
        write_point(writer, vec_step(corner->at, vec_right(along), -range));
    }
}

bool nav_path_find(struct nav_finder *finder, vec2 from, vec2 to, struct nav_path *path)
{
    const struct nav_mesh *mesh = finder->search.mesh;
    struct nav_corridor *corridor = &finder->corridor;
    path->count = 0;
    path->length = 0;
    if (!nav_location_find(mesh, from, &corridor->start) ||
        !nav_location_find(mesh, to, &corridor->goal) || !nav_search_run(&finder->search, corridor))
        return false;
    run_funnel(finder);

    struct writer writer = {path, from};
    write_point(&writer, from);
    write_point(&writer, corridor->start.at);
    for (int i = 1; i < finder->count - 1; i++)
        write_bend(&writer, finder, i);
    write_point(&writer, corridor->goal.at);
    write_point(&writer, to);
    return true;
}

vec2 nav_path_ahead(const struct nav_path *path, vec2 from, double distance)
{
    vec2 at = path->points[0];
    int next = 1;
    for (int i = 1; i < path->count; i++) {
        const vec2 near =
            segment_nearest((struct segment){path->points[i - 1], path->points[i]}, from);
        if (vec_distance(near, from) < vec_distance(at, from)) {
            at = near;
            next = i;
        }
    }
    for (; next < path->count; next++) {
        const double step = vec_distance(at, path->points[next]);
        if (step > distance)
            return vec_lerp(at, path->points[next], distance / step);
        distance -= step;
        at = path->points[next];
    }
    return at;
}
