#include "driftty/nav/path.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "nav/funnel.h"

/* An arc around a post is drawn as straight pieces outside it, which bend by at most this. */
#define SHARPEST_BEND_RAD (30 * TRIG_DEGREE)

struct nav_finder {
    struct nav_search search;
    struct nav_corridor corridor;
    struct nav_funnel funnel;
};

/* Writes a path, and goes on measuring when it is full. */
struct writer {
    struct nav_path *path;
    vec2 last;
};

struct nav_finder *nav_finder_new(const struct nav_mesh *mesh)
{
    struct nav_finder *finder = MEMORY_NEW(struct nav_finder, 1);
    nav_search_init(&finder->search, mesh);
    nav_funnel_init(&finder->funnel, mesh);
    return finder;
}

void nav_finder_free(struct nav_finder *finder)
{
    if (!finder)
        return;
    nav_search_free(&finder->search);
    nav_funnel_free(&finder->funnel);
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

static void write_bend(struct writer *writer, const struct nav_funnel *funnel, int index)
{
    const struct nav_corner *post = &funnel->posts[index];
    const vec2 in = nav_funnel_leg(funnel, index - 1).direction;
    double bend = trig_between(in, nav_funnel_leg(funnel, index).direction);
    if (bend * post->offset < 0 && fabs(bend) > TRIG_PI / 2)
        bend += bend < 0 ? TRIG_TURN : -TRIG_TURN;
    const int pieces = 1 + (int)(fabs(bend) / SHARPEST_BEND_RAD);
    const double reach = post->offset / trig_cos(bend / pieces / 2);
    for (int i = 0; i < pieces; i++) {
        const vec2 along = trig_direction(trig_angle(in) + bend * (i + 0.5) / pieces);
        write_point(writer, vec_step(post->at, vec_right(along), -reach));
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
    nav_funnel_pull(&finder->funnel, corridor);

    struct writer writer = {path, from};
    write_point(&writer, from);
    write_point(&writer, corridor->start.at);
    for (int i = 1; i < finder->funnel.count - 1; i++)
        write_bend(&writer, &finder->funnel, i);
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
