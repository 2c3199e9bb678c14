#include "driftty/edit/edit.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/edit/tile_brush.h"
#include "driftty/track/spline.h"

#define CENTIMETRES_PER_M 100.0
/* A shorter stretch is no better to start on than any other. */
#define GRID_STRAIGHT_M 60.0
#define HILL_RADIUS_M 120.0

static int count_of(const struct track_source *source, enum part_kind kind)
{
    const int counts[PART_KINDS] = {
        [PART_NODE] = source->node_count,         [PART_BOUNDARY] = source->boundary_count,
        [PART_SHAPE] = source->shape_count,       [PART_MOVER] = source->mover_count,
        [PART_BOX] = source->box_count,           [PART_HUNTER] = source->hunter_count,
        [PART_LANDMARK] = source->landmark_count, [PART_PLAYER] = source->kind == TRACK_ARENA,
    };
    return counts[kind];
}

static int points_in(const struct track_source *source, struct part part)
{
    if (part.kind == PART_SHAPE)
        return source->shapes[part.index].point_count;
    return part.kind == PART_MOVER ? 2 : 1;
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
    case PART_LANDMARK:
        return &source->landmarks[part.index].at;
    default:
        return &source->player.at;
    }
}

struct handles part_handles(const struct track_source *source)
{
    static const enum part_kind order[] = {PART_NODE, PART_BOUNDARY, PART_SHAPE,    PART_MOVER,
                                           PART_BOX,  PART_HUNTER,   PART_LANDMARK, PART_PLAYER};
    struct track_source borrowed = *source;
    struct handles handles = {0};
    for (int i = 0; i < COUNT_OF(order); i++)
        for (struct part part = {.kind = order[i]}; part.index < count_of(source, part.kind);
             part.index++)
            for (part.point = 0; part.point < points_in(source, part); part.point++)
                *LIST_PUSH(handles.list, handles.count) =
                    (struct handle){part, *position_of(&borrowed, part)};
    return handles;
}

bool part_same(struct part a, struct part b)
{
    return a.kind == b.kind && a.index == b.index && a.point == b.point;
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
        if (segment_distance((struct segment){mover->from, mover->to}, at) <=
            real_max(radius, mover->radius))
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

void part_move(struct track_source *source, struct part part, vec2 by)
{
    const int chosen = part.point;
    for (part.point = 0; part.kind && part.point < points_in(source, part); part.point++) {
        vec2 *position = position_of(source, part);
        if (chosen == PART_WHOLE || chosen == part.point)
            *position = part_snap(vec_add(*position, by));
    }
}

/* Keeps the source's anchors on their parts, when this one is inserted (1) or deleted (-1). */
static void shift_anchors(struct track_source *source, struct part part, int by)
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
    if (part.kind == PART_NONE || part.kind == PART_PLAYER)
        return false;
    if (part.kind == PART_SHAPE && source->shapes[part.index].point_count <=
                                       shape_fewest_points(source->shapes[part.index].kind))
        part.point = PART_WHOLE;
    shift_anchors(source, part, -1);
    if (part.kind == PART_NODE)
        LIST_DROP(source->nodes, source->node_count, part.index);
    else if (part.kind == PART_BOUNDARY)
        LIST_DROP(source->boundary, source->boundary_count, part.index);
    else if (part.kind == PART_MOVER)
        LIST_DROP(source->movers, source->mover_count, part.index);
    else if (part.kind == PART_BOX)
        LIST_DROP(source->boxes, source->box_count, part.index);
    else if (part.kind == PART_HUNTER)
        LIST_DROP(source->hunters, source->hunter_count, part.index);
    else if (part.kind == PART_LANDMARK)
        LIST_DROP(source->landmarks, source->landmark_count, part.index);
    else
        delete_from_shape(source, part);
    return true;
}

struct track_source edit_new_track(enum track_kind kind)
{
    static const vec2 rectangle[] = {{0, 0}, {240, 0}, {240, 160}, {0, 160}};
    struct track_source source = {.kind = kind};
    if (kind == TRACK_TILES) {
        source.tile_size = TILE_DEFAULT_SIZE_M;
    } else if (kind == TRACK_CIRCUIT) {
        source.runoff = ROAD_DEFAULT_RUNOFF_M;
    } else {
        source.boundary_count = COUNT_OF(rectangle);
        source.boundary = LIST_CLONE(rectangle, COUNT_OF(rectangle));
        source.player.at = vec_lerp(rectangle[3], rectangle[1], 0.25);
        edit_add(&source, PART_HUNTER, vec_lerp(rectangle[1], rectangle[3], 0.25));
    }
    return source;
}

int edit_chain_length(const struct track_source *source, struct part chain)
{
    if (chain.kind == PART_SHAPE)
        return chain.index < source->shape_count ? points_in(source, chain) : 0;
    return count_of(source, chain.kind);
}

static struct part chain_part(struct part chain, int index)
{
    return chain.kind == PART_SHAPE ? (struct part){PART_SHAPE, chain.index, index}
                                    : (struct part){chain.kind, index, 0};
}

#define LIST_INSERT(list, count, index, item)                 \
    ((void)LIST_PUSH(list, count),                            \
     memmove(&(list)[(index) + 1], &(list)[index],            \
             (size_t)((count)-1 - (index)) * sizeof *(list)), \
     (list)[index] = (item))

/* It takes after the nodes on each side of that place in the list. */
static struct source_node new_node(const struct track_source *source, int index, vec2 at)
{
    const int count = source->node_count;
    if (count == 0)
        return (struct source_node){.at = at, .width = ROAD_DEFAULT_WIDTH_M};
    const struct source_node *before = &source->nodes[int_wrap(index - 1, count)];
    const struct source_node *after = &source->nodes[index % count];
    const bool has_speed = before->speed_kmh > 0 && after->speed_kmh > 0;
    return (struct source_node){
        .at = at,
        .width = floor((before->width + after->width) / 2),
        .speed_kmh = has_speed ? floor((before->speed_kmh + after->speed_kmh) / 2) : 0,
        .height = snap((before->height + after->height) / 2),
        .bridge = before->bridge,
    };
}

static struct part add_point(struct track_source *source, struct part chain, int index, vec2 at)
{
    if (chain.kind == PART_NODE ? source->node_count >= SOURCE_NODES
                                : source_point_count(source) >= SOURCE_POINTS)
        return (struct part){0};
    if (chain.kind == PART_NODE) {
        const struct source_node node = new_node(source, index, part_snap(at));
        LIST_INSERT(source->nodes, source->node_count, index, node);
    } else if (chain.kind == PART_BOUNDARY) {
        LIST_INSERT(source->boundary, source->boundary_count, index, part_snap(at));
    } else {
        struct source_shape *shape = &source->shapes[chain.index];
        LIST_INSERT(shape->points, shape->point_count, index, part_snap(at));
    }
    shift_anchors(source, chain_part(chain, index), 1);
    return chain_part(chain, index);
}

struct part edit_append_point(struct track_source *source, struct part chain, vec2 at)
{
    return add_point(source, chain, edit_chain_length(source, chain), at);
}

struct part edit_insert_point(struct track_source *source, struct part chain, vec2 at)
{
    const int count = edit_chain_length(source, chain);
    const bool open = chain.kind == PART_SHAPE && source->shapes[chain.index].kind == SHAPE_WALL;
    int best = count;
    double least = HUGE_VAL;
    for (int i = 1; i <= count - open; i++) {
        const vec2 a = *position_of(source, chain_part(chain, i - 1));
        const vec2 b = *position_of(source, chain_part(chain, i % count));
        const double detour = vec_distance(a, at) + vec_distance(at, b) - vec_distance(a, b);
        if (detour < least) {
            least = detour;
            best = i;
        }
    }
    return add_point(source, chain, best, at);
}

struct part edit_add_shape(struct track_source *source, enum shape_kind kind, enum surface surface,
                           vec2 at)
{
    if (source->shape_count >= SOURCE_SHAPES || source_point_count(source) >= SOURCE_POINTS)
        return (struct part){0};
    *LIST_PUSH(source->shapes, source->shape_count) = (struct source_shape){
        .kind = kind, .surface = kind == SHAPE_SURFACE ? surface : SURFACE_ASPHALT};
    return edit_append_point(source, (struct part){PART_SHAPE, source->shape_count - 1, 0}, at);
}

struct part edit_add(struct track_source *source, enum part_kind kind, vec2 at)
{
    static const int limits[PART_KINDS] = {[PART_MOVER] = SOURCE_MOVERS,
                                           [PART_BOX] = SOURCE_BOXES,
                                           [PART_HUNTER] = SOURCE_HUNTERS,
                                           [PART_LANDMARK] = SOURCE_LANDMARKS};
    const int index = count_of(source, kind);
    if (index >= limits[kind])
        return (struct part){0};
    at = part_snap(at);
    if (kind == PART_MOVER)
        *LIST_PUSH(source->movers, source->mover_count) =
            (struct source_mover){.from = at,
                                  .to = at,
                                  .radius = MOVER_DEFAULT_RADIUS_M,
                                  .period = MOVER_DEFAULT_PERIOD_S};
    else if (kind == PART_LANDMARK)
        *LIST_PUSH(source->landmarks, source->landmark_count) =
            (struct source_landmark){LANDMARK_CASTLE, at, .size = 1};
    else if (kind == PART_BOX)
        LIST_PUSH(source->boxes, source->box_count)->at = at;
    else
        LIST_PUSH(source->hunters, source->hunter_count)->at = at;
    return (struct part){kind, index, kind == PART_MOVER};
}

static double chord_after(const struct track_source *source, int node)
{
    return vec_distance(source->nodes[node].at, source->nodes[(node + 1) % source->node_count].at);
}

void edit_raise_road(struct track_source *source, int node, double metres)
{
    const int count = source->node_count;
    double lap = 0, along = 0;
    for (int i = 0; i < count; i++)
        lap += chord_after(source, i);
    for (int i = node; i < node + count; i++) {
        const double part = real_max(1 - real_min(along, lap - along) / HILL_RADIUS_M, 0);
        double *height = &source->nodes[i % count].height;
        *height = real_clamp(snap(*height + metres * part * part * (3 - 2 * part)),
                             -NODE_MAX_HEIGHT_M, NODE_MAX_HEIGHT_M);
        along += chord_after(source, i % count);
    }
}

bool edit_set_finish(struct track_source *source, vec2 at)
{
    if (source->kind == TRACK_TILES)
        return tile_brush_finish(source, tile_brush_square(source, at));
    int nearest = 0;
    for (int i = 1; i < source->node_count; i++)
        if (vec_distance(source->nodes[i].at, at) < vec_distance(source->nodes[nearest].at, at))
            nearest = i;
    source_reorder(source, nearest, 1);
    return source->node_count > 0;
}

void edit_finish_on_straight(struct track_source *source)
{
    const int count = source->node_count;
    int longest = 0;
    for (int i = 1; i < count; i++)
        if (chord_after(source, i) > chord_after(source, longest))
            longest = i;
    struct spline spline;
    if (count == 0 || chord_after(source, longest) < GRID_STRAIGHT_M ||
        !spline_build(&spline, source, NULL))
        return;
    const int from = spline.node_samples[longest];
    const int to = longest + 1 < count ? spline.node_samples[longest + 1] : spline.count;
    const vec2 middle = spline_at(&spline, (from + to) / 2)->at;
    const struct part added =
        add_point(source, (struct part){.kind = PART_NODE}, longest + 1, middle);
    source_reorder(source, added.index, 1);
    spline_free(&spline);
}

void edit_reverse_road(struct track_source *source)
{
    source_reorder(source, 0, -1);
    edit_clear_speeds(source);
}

void edit_clear_speeds(struct track_source *source)
{
    for (int i = 0; i < source->node_count; i++)
        source->nodes[i].speed_kmh = 0;
}
