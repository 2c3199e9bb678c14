#include "driftty/edit/part.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

#define CENTIMETRES_PER_M 100.0

static void add(struct handles *handles, struct part part, vec2 at)
{
    *LIST_PUSH(handles->list, handles->count) = (struct handle){part, at};
}

struct handles part_handles(const struct track_source *source)
{
    struct handles handles = {0};
    for (int i = 0; i < source->node_count; i++)
        add(&handles, (struct part){PART_NODE, i, 0}, source->nodes[i].at);
    for (int i = 0; i < source->boundary_count; i++)
        add(&handles, (struct part){PART_BOUNDARY, i, 0}, source->boundary[i]);
    for (int i = 0; i < source->shape_count; i++)
        for (int j = 0; j < source->shapes[i].point_count; j++)
            add(&handles, (struct part){PART_SHAPE, i, j}, source->shapes[i].points[j]);
    for (int i = 0; i < source->mover_count; i++) {
        add(&handles, (struct part){PART_MOVER, i, 0}, source->movers[i].from);
        add(&handles, (struct part){PART_MOVER, i, 1}, source->movers[i].to);
    }
    for (int i = 0; i < source->box_count; i++)
        add(&handles, (struct part){PART_BOX, i, 0}, source->boxes[i].at);
    for (int i = 0; i < source->hunter_count; i++)
        add(&handles, (struct part){PART_HUNTER, i, 0}, source->hunters[i].at);
    if (source->kind == TRACK_ARENA)
        add(&handles, (struct part){PART_PLAYER, 0, 0}, source->player.at);
    return handles;
}

bool part_same(struct part a, struct part b)
{
    return a.kind == b.kind && a.index == b.index && a.point == b.point;
}

int part_fewest_corners(enum shape_kind kind)
{
    return kind == SHAPE_WALL ? 2 : 3;
}

double part_edge_distance(const struct source_shape *shape, vec2 at)
{
    const struct polygon outline = {shape->points, shape->point_count};
    double least = HUGE_VAL;
    for (int i = 0; i < outline.count - (shape->kind == SHAPE_WALL); i++)
        least = real_min(least, segment_distance(polygon_edge(outline, i), at));
    return least;
}

static bool fills(const struct source_shape *shape, vec2 at)
{
    return shape->kind != SHAPE_WALL &&
           polygon_contains((struct polygon){shape->points, shape->point_count}, at);
}

/* What is drawn on top comes first. */
static struct part find_whole(const struct track_source *source, vec2 at, double radius)
{
    for (int i = source->mover_count - 1; i >= 0; i--) {
        const struct source_mover *mover = &source->movers[i];
        const vec2 nearest = segment_nearest((struct segment){mover->from, mover->to}, at);
        if (vec_distance(at, nearest) <= real_max(radius, mover->radius))
            return (struct part){PART_MOVER, i, PART_WHOLE};
    }
    struct part under = {0};
    for (int i = source->shape_count - 1; i >= 0; i--) {
        const struct source_shape *shape = &source->shapes[i];
        if (part_edge_distance(shape, at) <= radius ||
            (shape->kind == SHAPE_OBSTACLE && fills(shape, at)))
            return (struct part){PART_SHAPE, i, PART_WHOLE};
        if (!under.kind && fills(shape, at))
            under = (struct part){PART_SHAPE, i, PART_WHOLE};
    }
    return under;
}

struct part part_find(const struct track_source *source, vec2 at, double radius)
{
    const struct handles handles = part_handles(source);
    struct part found = {0};
    double least = radius;
    for (int i = 0; i < handles.count; i++) {
        const double distance = vec_distance(handles.list[i].at, at);
        if (distance <= least) {
            least = distance;
            found = handles.list[i].part;
        }
    }
    free(handles.list);
    return found.kind ? found : find_whole(source, at, radius);
}

static double snap(double metres)
{
    return floor(real_clamp(metres, -SOURCE_EXTENT_M, SOURCE_EXTENT_M) * CENTIMETRES_PER_M + 0.5) /
           CENTIMETRES_PER_M;
}

vec2 part_snap(vec2 at)
{
    return vec(snap(at.x), snap(at.y));
}

static vec2 *position_of(struct track_source *source, struct part part)
{
    switch (part.kind) {
    case PART_NODE:
        return &source->nodes[part.index].at;
    case PART_BOUNDARY:
        return &source->boundary[part.index];
    case PART_SHAPE:
        return &source->shapes[part.index].points[part.point];
    case PART_MOVER:
        return part.point ? &source->movers[part.index].to : &source->movers[part.index].from;
    case PART_BOX:
        return &source->boxes[part.index].at;
    case PART_HUNTER:
        return &source->hunters[part.index].at;
    default:
        return &source->player.at;
    }
}

void part_move(struct track_source *source, struct part part, vec2 by)
{
    if (!part.kind)
        return;
    int last = part.point;
    if (part.point == PART_WHOLE) {
        last = part.kind == PART_SHAPE ? source->shapes[part.index].point_count - 1 : 1;
        part.point = 0;
    }
    for (; part.point <= last; part.point++) {
        vec2 *position = position_of(source, part);
        *position = part_snap(vec_add(*position, by));
    }
}

void part_shift_anchors(struct track_source *source, struct part part, int by)
{
    const bool corner = part.kind == PART_SHAPE && part.point != PART_WHOLE;
    const int changed = corner ? part.point : part.index;
    for (int i = 0; i < source->anchor_count; i++) {
        struct part *anchor = &source->anchors[i];
        int *number = corner ? &anchor->point : &anchor->index;
        if (anchor->kind != part.kind || (corner && anchor->index != part.index))
            continue;
        if (*number == changed && by < 0)
            *anchor = (struct part){0};
        else if (*number >= changed)
            *number += by;
    }
}

static void delete_from_shape(struct track_source *source, struct part part)
{
    struct source_shape *shape = &source->shapes[part.index];
    if (part.point != PART_WHOLE) {
        LIST_DROP(shape->points, shape->point_count, part.point);
        return;
    }
    free(shape->points);
    LIST_DROP(source->shapes, source->shape_count, part.index);
}

bool part_delete(struct track_source *source, struct part part)
{
    if (part.kind == PART_SHAPE && source->shapes[part.index].point_count <=
                                       part_fewest_corners(source->shapes[part.index].kind))
        part.point = PART_WHOLE;
    if (part.kind)
        part_shift_anchors(source, part, -1);
    switch (part.kind) {
    case PART_NODE:
        LIST_DROP(source->nodes, source->node_count, part.index);
        return true;
    case PART_BOUNDARY:
        LIST_DROP(source->boundary, source->boundary_count, part.index);
        return true;
    case PART_SHAPE:
        delete_from_shape(source, part);
        return true;
    case PART_MOVER:
        LIST_DROP(source->movers, source->mover_count, part.index);
        return true;
    case PART_BOX:
        LIST_DROP(source->boxes, source->box_count, part.index);
        return true;
    case PART_HUNTER:
        LIST_DROP(source->hunters, source->hunter_count, part.index);
        return true;
    default:
        return false;
    }
}
