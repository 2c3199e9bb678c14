/* A car can lap a track unless a chain of things, each too near the next for it to pass between,
 * joins the left barrier to the right one. So no route has to be searched for. */
#include "track/build.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

/* What a wall belongs to: one of these, or a shape of the source by its index. An arena's boundary
 * counts as the left barrier. */
enum { OWNER_LEFT = -2, OWNER_RIGHT = -1 };

/* For one track: pairs of walls that cross, and steps spent on finding each wall's neighbours. */
enum { MOST_CROSSINGS = 20 * 1000, MOST_EFFORT = 60 * 1000 * 1000 };

struct builder {
    struct track *track;
    struct track_faults *faults;
    int *owners; /* of each wall */
    /* A union-find of things that a car cannot pass between: the two barriers, the shapes and the
     * movers. It is indexed by owner - OWNER_LEFT. */
    int *parents;
    int crossings, effort;
};

static int root_of(const struct builder *builder, int owner)
{
    int *parents = builder->parents;
    int member = owner - OWNER_LEFT;
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

/* True while the two barriers are still apart. */
static bool join(const struct builder *builder, int a, int b)
{
    const int root = root_of(builder, b);
    builder->parents[root_of(builder, a)] = root;
    return root_of(builder, OWNER_LEFT) != root_of(builder, OWNER_RIGHT);
}

static int line_of(const struct builder *builder, int owner)
{
    const struct track_source *source = &builder->track->source;
    return owner < 0 ? source->line : source->shapes[owner].line;
}

static bool blocked(const struct builder *builder, int line, vec2 at, const char *what)
{
    return fault_add(builder->faults, line, at,
                     "the road is blocked by this %s near %d %d; leave a gap of at least %g m",
                     what, int_round(at.x), int_round(at.y), TRACK_CAR_WIDTH_M);
}

static bool tangled(const struct builder *builder, int wall)
{
    return fault_add(
        builder->faults, line_of(builder, builder->owners[wall]), builder->track->walls[wall].a,
        "the walls are too tangled; use fewer or shorter ones, crossing in at most %d places",
        MOST_CROSSINGS);
}

static bool barriers_cross(const struct builder *builder, vec2 at)
{
    const struct track_source *source = &builder->track->source;
    const bool arena = source->kind == TRACK_ARENA;
    return fault_add(builder->faults, source->line, at, "the %s crosses itself near %d %d; %s",
                     arena ? "boundary" : "barrier", int_round(at.x), int_round(at.y),
                     arena ? "list its points in order round the outside"
                           : "give the road less run-off or more room");
}

/* `other` comes before `wall`, so it is a barrier if `wall` is. */
static bool compare(struct builder *builder, int wall, int other)
{
    const struct track *track = builder->track;
    const int owner = builder->owners[wall];
    const struct segment own = track->walls[wall];
    const bool cut = segment_cuts(own, track->walls[other]);
    builder->crossings += cut;
    if (builder->crossings > MOST_CROSSINGS)
        return tangled(builder, wall);
    if (cut && owner < 0)
        return barriers_cross(builder, segment_gap(own, track->walls[other]).a);
    if (root_of(builder, owner) == root_of(builder, builder->owners[other]))
        return true;
    const struct segment gap = segment_gap(own, track->walls[other]);
    /* Once a road has crossed itself, its left barrier may lie behind its right one. */
    const vec2 across = vec_sub(segment_nearest(track->walls[other], own.a), own.a);
    const bool back_to_back = owner == OWNER_RIGHT && track->bridge_count > 0 &&
                              vec_cross(vec_sub(own.b, own.a), across) > 0;
    if (back_to_back || vec_distance(gap.a, gap.b) >= TRACK_CAR_WIDTH_M ||
        join(builder, owner, builder->owners[other]))
        return true;
    return blocked(builder, line_of(builder, owner), vec_lerp(gap.a, gap.b, 0.5),
                   owner < 0 ? "corner" : shape_kind_names[track->source.shapes[owner].kind]);
}

static bool chain_wall(struct builder *builder, int wall)
{
    const struct track *track = builder->track;
    const struct box area = box_grow(segment_bounds(track->walls[wall]), TRACK_CAR_WIDTH_M);
    struct spatial_search near = spatial_grid_search(&track->wall_index, area);
    builder->effort += spatial_grid_effort(&near);
    if (builder->effort > MOST_EFFORT)
        return tangled(builder, wall);
    for (int other = spatial_grid_next(&near); other >= 0; other = spatial_grid_next(&near))
        if (other < wall && levels_meet(track->wall_levels[wall], track->wall_levels[other]) &&
            !compare(builder, wall, other))
            return false;
    return true;
}

/* A mover counts only by its core. */
static bool chain_mover(const struct builder *builder, int index)
{
    const struct track *track = builder->track;
    const struct source_mover *movers = track->source.movers;
    if (mover_core_radius(&movers[index]) <= 0)
        return true;
    const int first = track->source.shape_count;
    const vec2 centre = mover_core_centre(&movers[index]);
    const double range = mover_core_radius(&movers[index]) + TRACK_CAR_WIDTH_M;
    bool open = true;
    FOR_EACH_NEAR (i, &track->wall_index, box_around(centre, range))
        if (segment_distance(track->walls[i], centre) < range &&
            levels_meet(TRACK_GROUND_LEVEL, track->wall_levels[i]))
            open = join(builder, first + index, builder->owners[i]);
    for (int i = 0; i < index; i++)
        if (mover_core_radius(&movers[i]) > 0 &&
            vec_distance(mover_core_centre(&movers[i]), centre) <
                range + mover_core_radius(&movers[i]))
            open = join(builder, first + index, first + i);
    return open || blocked(builder, movers[index].line, centre, "mover");
}

/* Checks that the walls leave a way round. Also refuses barriers that cross, and walls so tangled
 * that finding a way among them would take too long. */
static bool check_passable(struct builder *builder)
{
    const struct track *track = builder->track;
    /* The barriers of a loop of tiles are valid by construction. */
    const int first = track->source.kind == TRACK_TILES ? track->barrier_count : 0;
    bool open = true;
    for (int i = first; open && i < track->wall_count; i++)
        open = chain_wall(builder, i);
    for (int i = 0; open && i < track->source.mover_count; i++)
        open = chain_mover(builder, i);
    return open;
}

static void add_wall(struct builder *builder, int owner, struct level level, vec2 a, vec2 b)
{
    struct track *track = builder->track;
    if (a.x == b.x && a.y == b.y)
        return;
    builder->owners[track->wall_count] = owner;
    track->wall_levels[track->wall_count] = level;
    *LIST_PUSH(track->walls, track->wall_count) = (struct segment){a, b};
}

static void add_run(struct builder *builder, int owner, const vec2 *points, int count, bool closed)
{
    for (int i = 0; i < count - !closed; i++)
        add_wall(builder, owner, TRACK_GROUND_LEVEL, points[i], points[(i + 1) % count]);
}

static void add_barriers(struct builder *builder)
{
    struct track *track = builder->track;
    for (int i = 0; i < track->gate_count; i++)
        add_wall(builder, OWNER_LEFT, track->gates[i].level, track->gates[i].left,
                 track_gate(track, i + 1)->left);
    for (int i = 0; i < track->gate_count; i++)
        add_wall(builder, OWNER_RIGHT, track->gates[i].level, track->gates[i].right,
                 track_gate(track, i + 1)->right);
    if (track->source.kind == TRACK_ARENA)
        add_run(builder, OWNER_LEFT, track->source.boundary, track->source.boundary_count, true);
    track->barrier_count = track->wall_count;
    track->bounds = segment_bounds(track->walls[0]);
    for (int i = 0; i < track->wall_count; i++)
        track->bounds = box_include(track->bounds, track->walls[i].b);
}

static void add_shapes(struct builder *builder, enum shape_kind kind)
{
    const struct track_source *source = &builder->track->source;
    for (int i = 0; i < source->shape_count; i++) {
        const struct source_shape *shape = &source->shapes[i];
        if (shape->kind == kind)
            add_run(builder, i, shape->points, shape->point_count, kind == SHAPE_OBSTACLE);
    }
}

static void index_polygons(struct spatial_grid *index, const struct polygon *polygons, int count)
{
    struct box *boxes = MEMORY_NEW(struct box, count);
    for (int i = 0; i < count; i++)
        boxes[i] = polygon_bounds(polygons[i]);
    spatial_grid_build(index, boxes, count);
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
    const int most_walls = 2 * track->gate_count + source_point_count(&track->source);
    const int members = track->source.shape_count + track->source.mover_count - OWNER_LEFT;
    struct builder builder = {track, faults, MEMORY_NEW(int, most_walls),
                              .parents = MEMORY_NEW(int, members)};
    for (int i = 0; i < members; i++)
        builder.parents[i] = i;
    track->wall_levels = MEMORY_NEW(struct level, most_walls);
    add_barriers(&builder);
    add_shapes(&builder, SHAPE_WALL);
    add_shapes(&builder, SHAPE_OBSTACLE);
    spatial_grid_build_segments(&track->wall_index, track->walls, track->wall_count);
    gather_polygons(track);
    const bool open = check_passable(&builder);
    free(builder.parents);
    free(builder.owners);
    return open;
}
