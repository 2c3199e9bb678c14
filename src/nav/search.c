#include "nav/search.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

enum { NO_DOOR = -1 };

struct nav_visit {
    uint64_t round;
    double cost;
    int came_from;
    bool done;
};

/* A door to go on from, and the least that the whole way through it can cost. */
struct nav_lead {
    double estimate;
    int door;
};

void nav_search_init(struct nav_search *search, const struct nav_mesh *mesh)
{
    /* Each door is gone through once and leads to two more, so the heap cannot overflow. */
    const int doors = 3 * mesh->triangle_count;
    *search = (struct nav_search){.mesh = mesh,
                                  .visits = MEMORY_NEW(struct nav_visit, doors),
                                  .heap = MEMORY_NEW(struct nav_lead, doors + 3),
                                  .doors = MEMORY_NEW(int, doors)};
}

void nav_search_free(struct nav_search *search)
{
    free(search->visits);
    free(search->heap);
    free(search->doors);
    *search = (struct nav_search){0};
}

static void heap_push(struct nav_search *search, struct nav_lead lead)
{
    struct nav_lead *heap = search->heap;
    int hole = search->heap_count++;
    for (; hole > 0 && lead.estimate < heap[(hole - 1) / 2].estimate; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = lead;
}

static struct nav_lead heap_pop(struct nav_search *search)
{
    struct nav_lead *heap = search->heap;
    const struct nav_lead top = heap[0];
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

static vec2 middle_of(const struct nav_mesh *mesh, int door)
{
    const struct segment side = nav_mesh_side(mesh, door / 3, door % 3);
    return vec_lerp(side.a, side.b, 0.5);
}

/* Offers the other doors of the triangle to someone who came to `here` through `entrance`. */
static void look_around(struct nav_search *search, struct nav_location here, int entrance,
                        vec2 goal)
{
    const struct nav_triangle *triangle = &search->mesh->triangles[here.triangle];
    const double so_far = entrance == NO_DOOR ? 0 : search->visits[entrance].cost;
    for (int i = 0; i < 3; i++) {
        if (!triangle->open[i] || 3 * here.triangle + i == entrance)
            continue;
        const int door = triangle->across[i];
        const vec2 middle = middle_of(search->mesh, 3 * here.triangle + i);
        const double cost = so_far + vec_distance(here.at, middle);
        struct nav_visit *visit = &search->visits[door];
        if (visit->round == search->round && (visit->done || visit->cost <= cost))
            continue;
        *visit = (struct nav_visit){search->round, cost, entrance, false};
        heap_push(search, (struct nav_lead){cost + vec_distance(middle, goal), door});
    }
}

static void trace_back(struct nav_search *search, int last, struct nav_corridor *corridor)
{
    int *doors = search->doors + 3 * search->mesh->triangle_count;
    for (int door = last; door != NO_DOOR; door = search->visits[door].came_from) {
        *--doors = door;
        corridor->count++;
    }
    corridor->doors = doors;
}

bool nav_search_run(struct nav_search *search, struct nav_corridor *corridor)
{
    const struct nav_mesh *mesh = search->mesh;
    const struct nav_location start = corridor->start;
    const struct nav_location goal = corridor->goal;
    corridor->count = 0;
    corridor->cost = vec_distance(start.at, goal.at);
    if (start.triangle == goal.triangle)
        return true;
    if (mesh->triangles[start.triangle].region != mesh->triangles[goal.triangle].region)
        return false;

    search->round++;
    search->heap_count = 0;
    look_around(search, start, NO_DOOR, goal.at);
    while (search->heap_count > 0) {
        const struct nav_lead lead = heap_pop(search);
        const int triangle = lead.door / 3;
        if (triangle == goal.triangle) {
            corridor->cost = lead.estimate;
            trace_back(search, lead.door, corridor);
            return true;
        }
        if (search->visits[lead.door].done)
            continue;
        search->visits[lead.door].done = true;
        look_around(search, (struct nav_location){middle_of(mesh, lead.door), triangle}, lead.door,
                    goal.at);
    }
    return false;
}
