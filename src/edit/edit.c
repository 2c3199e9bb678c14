#include "driftty/edit/edit.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/edit/tile_brush.h"
#include "driftty/track/spline.h"

/* A shorter stretch is no better to start on than any other. */
#define GRID_STRAIGHT_M 60.0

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
        edit_add_hunter(&source, vec_lerp(rectangle[1], rectangle[3], 0.25));
    }
    return source;
}

int edit_chain_length(const struct track_source *source, struct part chain)
{
    if (chain.kind == PART_SHAPE)
        return chain.index < source->shape_count ? source->shapes[chain.index].point_count : 0;
    return chain.kind == PART_NODE ? source->node_count : source->boundary_count;
}

static vec2 chain_point(const struct track_source *source, struct part chain, int index)
{
    if (chain.kind == PART_SHAPE)
        return source->shapes[chain.index].points[index];
    return chain.kind == PART_NODE ? source->nodes[index].at : source->boundary[index];
}

/* Grows a list by one, and leaves the item at `index` to be filled in. */
#define OPEN_GAP(list, count, index)                                             \
    ((void)LIST_PUSH(list, count), memmove(&(list)[(index) + 1], &(list)[index], \
                                           (size_t)((count)-1 - (index)) * sizeof *(list)))

static struct part inserted(struct track_source *source, struct part part)
{
    part_shift_anchors(source, part, 1);
    return part;
}

static struct part add_node(struct track_source *source, int index, vec2 at)
{
    const int count = source->node_count;
    if (count >= SOURCE_NODES)
        return (struct part){0};
    struct source_node node = {.at = at, .width = ROAD_DEFAULT_WIDTH_M};
    if (count > 0) {
        const struct source_node *before = &source->nodes[int_wrap(index - 1, count)];
        const struct source_node *after = &source->nodes[index % count];
        node.width = floor((before->width + after->width) / 2);
        if (before->speed_kmh > 0 && after->speed_kmh > 0)
            node.speed_kmh = floor((before->speed_kmh + after->speed_kmh) / 2);
    }
    OPEN_GAP(source->nodes, source->node_count, index);
    source->nodes[index] = node;
    return inserted(source, (struct part){PART_NODE, index, 0});
}

static struct part add_point(struct track_source *source, struct part chain, int index, vec2 at)
{
    at = part_snap(at);
    if (chain.kind == PART_NODE)
        return add_node(source, index, at);
    if (source_point_count(source) >= SOURCE_POINTS)
        return (struct part){0};
    if (chain.kind == PART_BOUNDARY) {
        OPEN_GAP(source->boundary, source->boundary_count, index);
        source->boundary[index] = at;
        return inserted(source, (struct part){PART_BOUNDARY, index, 0});
    }
    struct source_shape *shape = &source->shapes[chain.index];
    OPEN_GAP(shape->points, shape->point_count, index);
    shape->points[index] = at;
    return inserted(source, (struct part){PART_SHAPE, chain.index, index});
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
        const vec2 a = chain_point(source, chain, i - 1);
        const vec2 b = chain_point(source, chain, i % count);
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

struct part edit_add_mover(struct track_source *source, vec2 at)
{
    if (source->mover_count >= SOURCE_MOVERS)
        return (struct part){0};
    *LIST_PUSH(source->movers, source->mover_count) = (struct source_mover){
        .from = part_snap(at),
        .to = part_snap(at),
        .radius = MOVER_DEFAULT_RADIUS_M,
        .period = MOVER_DEFAULT_PERIOD_S,
    };
    return (struct part){PART_MOVER, source->mover_count - 1, 1};
}

struct part edit_add_box(struct track_source *source, vec2 at)
{
    if (source->box_count >= SOURCE_BOXES)
        return (struct part){0};
    LIST_PUSH(source->boxes, source->box_count)->at = part_snap(at);
    return (struct part){PART_BOX, source->box_count - 1, 0};
}

struct part edit_add_hunter(struct track_source *source, vec2 at)
{
    if (source->hunter_count >= SOURCE_HUNTERS)
        return (struct part){0};
    LIST_PUSH(source->hunters, source->hunter_count)->at = part_snap(at);
    return (struct part){PART_HUNTER, source->hunter_count - 1, 0};
}

/* Lists the nodes from `first` on, forwards (1) or backwards (-1). */
static void reorder_nodes(struct track_source *source, int first, int way)
{
    const int count = source->node_count;
    struct source_node *old = LIST_CLONE(source->nodes, count);
    for (int i = 0; i < count; i++)
        source->nodes[i] = old[int_wrap(first + i * way, count)];
    free(old);
    for (int i = 0; i < source->anchor_count; i++)
        if (source->anchors[i].kind == PART_NODE)
            source->anchors[i].index = int_wrap((source->anchors[i].index - first) * way, count);
}

static double chord_after(const struct track_source *source, int node)
{
    return vec_distance(source->nodes[node].at, source->nodes[(node + 1) % source->node_count].at);
}

bool edit_set_finish(struct track_source *source, vec2 at)
{
    if (source->kind == TRACK_TILES)
        return tile_brush_finish(source, tile_brush_square(source, at));
    int nearest = 0;
    for (int i = 1; i < source->node_count; i++)
        if (vec_distance(source->nodes[i].at, at) < vec_distance(source->nodes[nearest].at, at))
            nearest = i;
    reorder_nodes(source, nearest, 1);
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
    if (count == 0 || !spline_build(&spline, source, NULL))
        return;
    const int from = spline.node_samples[longest];
    const int to = longest + 1 < count ? spline.node_samples[longest + 1] : spline.count;
    if (chord_after(source, longest) >= GRID_STRAIGHT_M) {
        const vec2 middle = spline_at(&spline, (from + to) / 2)->at;
        reorder_nodes(source, add_node(source, longest + 1, part_snap(middle)).index, 1);
    }
    spline_free(&spline);
}

void edit_reverse_road(struct track_source *source)
{
    tile_brush_reverse(source);
    reorder_nodes(source, 0, -1);
    edit_clear_speeds(source);
}

void edit_clear_speeds(struct track_source *source)
{
    for (int i = 0; i < source->node_count; i++)
        source->nodes[i].speed_kmh = 0;
}
