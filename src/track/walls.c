#include "track/walls.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/track/query.h"
#include "track/passage.h"

struct site {
    struct track *track;
    int *owners; /* of each wall */
    int owner_count;
};

static void add_wall(struct site *site, int owner, vec2 a, vec2 b)
{
    if (a.x == b.x && a.y == b.y)
        return;
    *LIST_PUSH(site->track->walls, site->track->wall_count) = (struct segment){a, b};
    *LIST_PUSH(site->owners, site->owner_count) = owner;
}

static void add_run(struct site *site, int owner, const vec2 *points, int count, bool closed)
{
    for (int i = 0; i < count - !closed; i++)
        add_wall(site, owner, points[i], points[(i + 1) % count]);
}

static void add_barriers(struct site *site)
{
    struct track *track = site->track;
    for (int i = 0; i < track->gate_count; i++)
        add_wall(site, OWNER_LEFT, track->gates[i].left, track_gate(track, i + 1)->left);
    for (int i = 0; i < track->gate_count; i++)
        add_wall(site, OWNER_RIGHT, track->gates[i].right, track_gate(track, i + 1)->right);
    if (track->source.kind == TRACK_ARENA)
        add_run(site, OWNER_LEFT, track->source.boundary, track->source.boundary_count, true);
    track->barrier_count = track->wall_count;
    track->bounds = segment_bounds(track->walls[0]);
    for (int i = 0; i < track->wall_count; i++)
        track->bounds = box_include(track->bounds, track->walls[i].b);
}

static void add_shapes(struct site *site, enum shape_kind kind)
{
    const struct track_source *source = &site->track->source;
    for (int i = 0; i < source->shape_count; i++) {
        const struct source_shape *shape = &source->shapes[i];
        if (shape->kind == kind)
            add_run(site, i, shape->points, shape->point_count, kind == SHAPE_OBSTACLE);
    }
}

static void index_polygons(struct spatial_grid *index, const struct polygon *polygons, int count)
{
    struct box *boxes = MEMORY_NEW(struct box, count);
    for (int i = 0; i < count; i++)
        boxes[i] = polygon_bounds(polygons[i]);
    spatial_grid_build(index, boxes, count);
    free(boxes);
}

static void gather_polygons(struct track *track)
{
    const struct track_source *source = &track->source;
    track->patch_surfaces = MEMORY_NEW(enum surface, source->shape_count);
    for (int i = 0; i < source->shape_count; i++) {
        const struct source_shape *shape = &source->shapes[i];
        const struct polygon polygon = {shape->points, shape->point_count};
        if (shape->kind == SHAPE_OBSTACLE)
            *LIST_PUSH(track->obstacles, track->obstacle_count) = polygon;
        if (shape->kind == SHAPE_SURFACE) {
            track->patch_surfaces[track->patch_count] = shape->surface;
            *LIST_PUSH(track->patches, track->patch_count) = polygon;
        }
    }
    index_polygons(&track->obstacle_index, track->obstacles, track->obstacle_count);
    index_polygons(&track->patch_index, track->patches, track->patch_count);
}

bool walls_build(struct track *track, struct track_faults *faults)
{
    struct site site = {.track = track};
    add_barriers(&site);
    add_shapes(&site, SHAPE_WALL);
    add_shapes(&site, SHAPE_OBSTACLE);
    spatial_grid_build_segments(&track->wall_index, track->walls, track->wall_count);
    gather_polygons(track);
    const bool open = passage_check(track, site.owners, faults);
    free(site.owners);
    return open;
}
