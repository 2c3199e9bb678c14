#include "nav/search.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

/* Snapping moves walls by less than this. */
#define SLACK_M 0.01
/* A point on a side is taken this fraction of the way to the middle of its triangle. */
#define INWARD_FRACTION 1e-6
/* A point is refused when it has less clearance than this fraction of the agent's radius. */
#define MIN_CLEARANCE_FRACTION 0.75
/* An exact search spreads over an area, so its cost grows with the square of the distance. On a
 * mesh of over EXACT_TRIANGLES, the distance that remains counts this much more, which keeps the
 * search near the straight line. */
#define LARGE_MESH_WEIGHT 1.2
enum { EXACT_TRIANGLES = 3000 };
enum { MOST_PUSHES = 8, NO_PORTAL = -1 };

/* The point of the triangle that is nearest. */
static vec2 nearest_within(const struct nav_mesh *mesh, int triangle, vec2 point)
{
    vec2 corners[3];
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        const struct segment side = nav_mesh_side(mesh, triangle, i);
        corners[i] = side.a;
        inside = inside && vec_cross(vec_sub(side.b, side.a), vec_sub(point, side.a)) > 0;
    }
    if (inside)
        return point;
    const vec2 middle = vec_lerp(corners[0], vec_lerp(corners[1], corners[2], 0.5), 2.0 / 3);
    return vec_lerp(polygon_nearest((struct polygon){corners, 3}, point), middle, INWARD_FRACTION);
}

static bool locate(const struct nav_mesh *mesh, vec2 point, struct nav_location *location)
{
    double best = SLACK_M;
    struct spatial_search nearby = spatial_grid_search(&mesh->index, box_around(point, SLACK_M));
    for (int triangle; best > 0 && (triangle = spatial_grid_next(&nearby)) >= 0;) {
        const vec2 within = nearest_within(mesh, triangle, point);
        if (vec_distance(within, point) < best) {
            best = vec_distance(within, point);
            *location = (struct nav_location){within, triangle};
        }
    }
    return best < SLACK_M;
}

/* Finds the nearest wall or corner, if the agent would overlap it. */
static bool find_overlap(const struct nav_mesh *mesh, vec2 point, vec2 *nearest)
{
    double best = mesh->radius;
    FOR_EACH_NEAR (triangle, &mesh->index, box_around(point, mesh->radius)) {
        for (int i = 0; i < 3; i++) {
            const struct segment side = nav_mesh_side(mesh, triangle, i);
            const bool wall = mesh->triangles[triangle].across[i] < 0;
            const vec2 solid = wall ? segment_nearest(side, point) : side.a;
            if (vec_distance(solid, point) < best) {
                best = vec_distance(solid, point);
                *nearest = solid;
            }
        }
    }
    return best < mesh->radius;
}

static bool crosses_wall(const struct nav_mesh *mesh, struct segment move)
{
    FOR_EACH_NEAR (triangle, &mesh->index, segment_bounds(move))
        for (int i = 0; i < 3; i++)
            if (mesh->triangles[triangle].across[i] < 0 &&
                segment_cross(move, nav_mesh_side(mesh, triangle, i), NULL))
                return true;
    return false;
}

bool nav_location_find(const struct nav_mesh *mesh, vec2 point, struct nav_location *location)
{
    if (!locate(mesh, point, location))
        return false;
    const vec2 origin = location->at;
    vec2 solid = origin;
    for (int i = 0; i < MOST_PUSHES && find_overlap(mesh, location->at, &solid); i++) {
        const vec2 away = vec_unit(vec_sub(location->at, solid));
        const vec2 pushed = vec_step(solid, away, mesh->radius + SLACK_M);
        if (crosses_wall(mesh, (struct segment){origin, pushed}) || !locate(mesh, pushed, location))
            break;
    }
    return !find_overlap(mesh, location->at, &solid) ||
           vec_distance(solid, location->at) > MIN_CLEARANCE_FRACTION * mesh->radius;
}

struct nav_visit {
    uint64_t generation;
    double cost;
    int came_from;
    bool done;
};

/* An entry of the open list: a portal, and a guess at the cost of a whole path through it. */
struct nav_open_node {
    double estimate;
    int portal;
};

void nav_search_init(struct nav_search *search, const struct nav_mesh *mesh)
{
    /* Each portal is expanded once and leads to two more, so the heap cannot overflow. */
    const int portals = 3 * mesh->triangle_count;
    *search = (struct nav_search){
        .mesh = mesh,
        .weight = mesh->triangle_count > EXACT_TRIANGLES ? LARGE_MESH_WEIGHT : 1,
        .visits = MEMORY_NEW(struct nav_visit, portals),
        .heap = MEMORY_NEW(struct nav_open_node, portals + 3),
        .portals = MEMORY_NEW(int, portals)};
}

void nav_search_free(struct nav_search *search)
{
    free(search->visits);
    free(search->heap);
    free(search->portals);
    *search = (struct nav_search){0};
}

static void heap_push(struct nav_search *search, struct nav_open_node node)
{
    struct nav_open_node *heap = search->heap;
    int hole = search->heap_count++;
    for (; hole > 0 && node.estimate < heap[(hole - 1) / 2].estimate; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = node;
}

/* Returns the portal with the least estimate. */
static int heap_pop(struct nav_search *search)
{
    struct nav_open_node *heap = search->heap;
    const int top = heap[0].portal;
    const int count = --search->heap_count;
    int hole = 0;
    for (int child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && heap[child + 1].estimate < heap[child].estimate;
        if (heap[child].estimate >= heap[count].estimate)
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = heap[count];
    return top;
}

static vec2 middle_of(const struct nav_mesh *mesh, int portal)
{
    const struct segment side = nav_mesh_side(mesh, portal / 3, portal % 3);
    return vec_lerp(side.a, side.b, 0.5);
}

/* Adds the triangle's portals to the open list, except `entrance`, by which `here` was reached. */
static void expand(struct nav_search *search, struct nav_location here, int entrance, vec2 goal)
{
    const struct nav_triangle *triangle = &search->mesh->triangles[here.triangle];
    const double so_far = entrance == NO_PORTAL ? 0 : search->visits[entrance].cost;
    for (int i = 0; i < 3; i++) {
        if (!triangle->open[i] || 3 * here.triangle + i == entrance)
            continue;
        const int portal = triangle->across[i];
        const vec2 middle = middle_of(search->mesh, 3 * here.triangle + i);
        const double cost = so_far + vec_distance(here.at, middle);
        struct nav_visit *visit = &search->visits[portal];
        if (visit->generation == search->generation && (visit->done || visit->cost <= cost))
            continue;
        *visit = (struct nav_visit){search->generation, cost, entrance, false};
        const double estimate = cost + search->weight * vec_distance(middle, goal);
        heap_push(search, (struct nav_open_node){estimate, portal});
    }
}

bool nav_search_run(struct nav_search *search, struct nav_corridor *corridor)
{
    const struct nav_mesh *mesh = search->mesh;
    const struct nav_location start = corridor->start;
    const struct nav_location goal = corridor->goal;
    corridor->count = 0;
    if (start.triangle == goal.triangle)
        return true;
    if (mesh->triangles[start.triangle].region != mesh->triangles[goal.triangle].region)
        return false;

    search->generation++;
    search->heap_count = 0;
    expand(search, start, NO_PORTAL, goal.at);
    while (search->heap_count > 0) {
        const int portal = heap_pop(search);
        const int triangle = portal / 3;
        if (triangle == goal.triangle) {
            int *first = search->portals + 3 * mesh->triangle_count;
            for (int at = portal; at != NO_PORTAL; at = search->visits[at].came_from) {
                *--first = at;
                corridor->count++;
            }
            corridor->portals = first;
            return true;
        }
        if (search->visits[portal].done)
            continue;
        search->visits[portal].done = true;
        expand(search, (struct nav_location){middle_of(mesh, portal), triangle}, portal, goal.at);
    }
    return false;
}
