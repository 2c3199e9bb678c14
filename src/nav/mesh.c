#include "driftty/nav/mesh.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "nav/triangulation.h"

/* How much larger a clearance may be than its neighbour's, for each metre between them. */
#define CLEARANCE_SLOPE 0.25
/* A sweep carries a small clearance at least one corner on, and it fades within metres. Only
 * corners that are centimetres apart would take more, and then hundreds. */
enum { MOST_SWEEPS = 32 };

/* What the flood fill has found about the triangle on the right of one half-edge. */
struct face {
    bool seen;
    uint64_t label;
    int side; /* the half's number in the mesh, 3 * triangle + side, if it is walkable */
};

/* A half-edge whose triangle the fill has reached, and the label that it brings there. */
struct arrival {
    int half;
    uint64_t label;
};

/* Labels every triangle, from the frame inward, and keeps the walkable ones. */
static void add_triangles(struct nav_mesh *mesh, const struct outline *outline)
{
    int count;
    struct delaunay_half *halves = delaunay_build(outline, &count);
    struct face *faces = MEMORY_NEW(struct face, count);
    struct arrival *queue = MEMORY_NEW(struct arrival, count + 1); /* half 0 comes first */
    for (int i = 0, queued = 1; i < queued; i++) {
        const uint64_t label = queue[i].label;
        if (faces[queue[i].half].seen)
            continue;
        for (int side = 0, half = queue[i].half; side < 3; side++, half = halves[half].next) {
            faces[half] = (struct face){true, label, 3 * mesh->triangle_count + side};
            queue[queued++] = (struct arrival){half ^ 1, label ^ halves[half].key};
        }
        mesh->triangle_count += label == OUTLINE_WALKABLE;
    }
    mesh->triangles = MEMORY_NEW(struct nav_triangle, mesh->triangle_count);
    for (int i = 0; i < count; i++) {
        if (faces[i].label != OUTLINE_WALKABLE)
            continue;
        struct nav_triangle *triangle = &mesh->triangles[faces[i].side / 3];
        const int side = faces[i].side % 3;
        triangle->corners[side] = halves[i].from;
        triangle->across[side] = halves[i].fixed ? -1 : faces[i ^ 1].side;
        triangle->region = -1;
    }
    free(queue);
    free(faces);
    free(halves);
}

/* The two ends of a portal share its width, so that a path can keep its clearance from both.
 * Likewise a corner shares the gap between it and a wall that it faces. */
static void measure_side(struct nav_mesh *mesh, int index, int i)
{
    struct nav_triangle *triangle = &mesh->triangles[index];
    const struct segment side = nav_mesh_side(mesh, index, i);
    const double half_width = vec_distance(side.a, side.b) / 2;
    triangle->open[i] = triangle->across[i] >= 0 && half_width >= mesh->radius;
    struct nav_vertex *end = &mesh->vertices[triangle->corners[i]];
    if (triangle->open[i])
        end->clearance = real_min(end->clearance, half_width);

    struct nav_vertex *corner = &mesh->vertices[triangle->corners[(i + 2) % 3]];
    const double fraction = segment_fraction(side, corner->at);
    const double gap = vec_distance(corner->at, vec_lerp(side.a, side.b, fraction));
    if (triangle->across[i] < 0 && fraction > 0 && fraction < 1)
        corner->clearance = real_min(corner->clearance, real_max(gap / 2, mesh->radius));
}

/* Reduces clearances whose discs would cover a neighbour's. False when there were none. */
static bool even_clearances(struct nav_mesh *mesh)
{
    bool changed = false;
    for (int i = 0; i < 6 * mesh->triangle_count; i++) {
        const int *corners = mesh->triangles[i / 6].corners;
        struct nav_vertex *vertex = &mesh->vertices[corners[i % 3]];
        const struct nav_vertex *other = &mesh->vertices[corners[(i + 1 + i % 2) % 3]];
        if (other->clearance >= vertex->clearance)
            continue;
        const double widening = CLEARANCE_SLOPE * vec_distance(vertex->at, other->at);
        const double most = real_max(other->clearance + widening, mesh->radius);
        changed = changed || most < vertex->clearance;
        vertex->clearance = real_min(vertex->clearance, most);
    }
    return changed;
}

static void find_regions(struct nav_mesh *mesh)
{
    int *stack = MEMORY_NEW(int, mesh->triangle_count);
    for (int first = 0; first < mesh->triangle_count; first++) {
        if (mesh->triangles[first].region >= 0)
            continue;
        stack[0] = mesh->triangles[first].region = first;
        for (int count = 1; count > 0;) {
            const struct nav_triangle *triangle = &mesh->triangles[stack[--count]];
            for (int i = 0; i < 3; i++) {
                const int neighbour = triangle->across[i] / 3;
                if (triangle->open[i] && mesh->triangles[neighbour].region < 0) {
                    mesh->triangles[neighbour].region = first;
                    stack[count++] = neighbour;
                }
            }
        }
    }
    free(stack);
}

void nav_mesh_build(struct nav_mesh *mesh, const struct nav_space *space)
{
    struct outline outline;
    outline_build(&outline, space);
    *mesh = (struct nav_mesh){.vertices = MEMORY_NEW(struct nav_vertex, outline.point_count),
                              .radius = space->radius,
                              .margin = space->margin};
    for (int i = 0; i < outline.point_count; i++)
        mesh->vertices[i] =
            (struct nav_vertex){lattice_metres(outline.points[i]), space->radius + space->margin};
    add_triangles(mesh, &outline);
    outline_free(&outline);
    for (int side = 0; side < 3 * mesh->triangle_count; side++)
        measure_side(mesh, side / 3, side % 3);
    for (int sweep = 0; sweep < MOST_SWEEPS && even_clearances(mesh); sweep++)
        continue;
    find_regions(mesh);
    struct box *boxes = MEMORY_NEW(struct box, mesh->triangle_count);
    for (int i = 0; i < mesh->triangle_count; i++)
        boxes[i] =
            box_include(segment_bounds(nav_mesh_side(mesh, i, 0)), nav_mesh_side(mesh, i, 1).b);
    spatial_grid_build(&mesh->index, boxes, mesh->triangle_count);
}

void nav_mesh_free(struct nav_mesh *mesh)
{
    free(mesh->vertices);
    free(mesh->triangles);
    spatial_grid_free(&mesh->index);
    *mesh = (struct nav_mesh){0};
}
