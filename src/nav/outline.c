#include "nav/triangulation.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/rng.h"

/* Long lines are cut up, because searches measure by the middles of the triangles' sides. */
#define PIECE_M 16.0
enum { MOST_PIECES = 16 };
/* Far more than the rounding error of a computed point, and far less than a lattice step. */
#define EPSILON_M 1e-7

/* A set of n lines can have n * n crossings. Work is counted in pairs of things compared; the
 * most that is allowed takes about a second. */
enum { MOST_WORK = 30000000, WORK_PER_MARK = 60 };

/* Sorted by rank, then by item, so that there are no ties. */
struct ranked {
    uint64_t rank;
    int item;
};

struct line {
    struct lattice_point a, b;
    uint64_t key;
};

struct tracer {
    struct outline *outline;
    struct line *lines;
    int line_count;
    struct segment *segments; /* the lines, in metres */
    struct spatial_grid line_index;
    int comparisons;
};

static int compare_ranked(const void *first, const void *second)
{
    const struct ranked *a = first;
    const struct ranked *b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : a->item - b->item;
}

static bool over_budget(const struct tracer *tracer)
{
    return tracer->comparisons + WORK_PER_MARK * tracer->outline->point_count > MOST_WORK;
}

static void add_line(struct tracer *tracer, struct segment segment, uint64_t key)
{
    *LIST_PUSH(tracer->lines, tracer->line_count) =
        (struct line){lattice_snap(segment.a), lattice_snap(segment.b), key};
}

static void add_polygon(struct tracer *tracer, struct polygon polygon, uint64_t key)
{
    for (int i = 0; i < polygon.count; i++)
        add_line(tracer, polygon_edge(polygon, i), key);
}

static void gather_lines(struct tracer *tracer, const struct nav_space *space)
{
    struct rng keys = rng_make(0, 0);
    for (int i = 0; i < space->ring_count; i++)
        add_polygon(tracer, space->rings[i], OUTLINE_WALKABLE);
    for (int i = 0; i < space->obstacle_count; i++)
        add_polygon(tracer, space->obstacles[i], rng_next(&keys));
    for (int i = 0; i < space->wall_count; i++)
        add_line(tracer, space->walls[i], 0);

    tracer->segments = MEMORY_NEW(struct segment, tracer->line_count);
    for (int i = 0; i < tracer->line_count; i++)
        tracer->segments[i] = (struct segment){lattice_metres(tracer->lines[i].a),
                                               lattice_metres(tracer->lines[i].b)};
    spatial_grid_build_segments(&tracer->line_index, tracer->segments, tracer->line_count);
}

/* A point on the very border of a lattice square marks both sides: a spare mark does no harm. */
static void mark(struct outline *outline, vec2 point)
{
    const struct box margin = box_around(point, EPSILON_M);
    const struct lattice_point low = lattice_snap(margin.min);
    const struct lattice_point high = lattice_snap(margin.max);
    for (int64_t y = low.y; y <= high.y; y++)
        for (int64_t x = low.x; x <= high.x; x++)
            *LIST_PUSH(outline->points, outline->point_count) = (struct lattice_point){x, y};
}

static void mark_crossing(struct outline *outline, const struct line *one, const struct line *other)
{
    if (!lattice_separates(one->a, one->b, other->a, other->b) ||
        !lattice_separates(other->a, other->b, one->a, one->b))
        return;
    const int64_t before = lattice_turn(other->a, other->b, one->a);
    const int64_t after = lattice_turn(other->a, other->b, one->b);
    const double fraction = (double)before / (double)(before - after);
    mark(outline, vec_lerp(lattice_metres(one->a), lattice_metres(one->b), fraction));
}

static void mark_line(struct tracer *tracer, int line, double range)
{
    const struct segment segment = tracer->segments[line];
    const int pieces =
        int_min(1 + (int)(vec_distance(segment.a, segment.b) / PIECE_M), MOST_PIECES);
    for (int i = 0; i <= pieces; i++)
        mark(tracer->outline, vec_lerp(segment.a, segment.b, (double)i / pieces));
    FOR_EACH_NEAR (other, &tracer->line_index, box_grow(segment_bounds(segment), range)) {
        tracer->comparisons++;
        if (other > line)
            mark_crossing(tracer->outline, &tracer->lines[line], &tracer->lines[other]);
        const vec2 corners[] = {tracer->segments[other].a, tracer->segments[other].b};
        for (int i = 0; i < COUNT_OF(corners); i++) {
            const double fraction = segment_fraction(segment, corners[i]);
            const vec2 opposite = vec_lerp(segment.a, segment.b, fraction);
            if (fraction > 0 && fraction < 1 && vec_distance(opposite, corners[i]) < range)
                mark(tracer->outline, opposite);
        }
    }
}

/* Points go in by rounds, each a random sample four times the last, which keeps flips few. Within a
 * round they follow a Z-order curve, which keeps the walk from one to the next short. */
static uint64_t insertion_rank(struct lattice_point point)
{
    enum { BITS = 26, ROUNDS = 12 };
    const uint64_t x = (uint64_t)(point.x + 2 * LATTICE_LIMIT);
    const uint64_t y = (uint64_t)(point.y + 2 * LATTICE_LIMIT);
    struct rng rng = rng_make(x, y);
    uint64_t rank = ROUNDS;
    for (uint64_t bits = rng_next(&rng); rank > 0 && bits % 4 == 0; bits /= 4)
        rank--;
    for (int bit = BITS - 1; bit >= 0; bit--)
        rank = rank << 2 | (x >> bit & 1) << 1 | (y >> bit & 1);
    return rank;
}

static void order_points(struct outline *outline)
{
    struct ranked *order = MEMORY_NEW(struct ranked, outline->point_count);
    for (int i = 0; i < outline->point_count; i++)
        order[i] = (struct ranked){insertion_rank(outline->points[i]), i};
    qsort(order, (size_t)outline->point_count, sizeof *order, compare_ranked);

    struct lattice_point *distinct = MEMORY_NEW(struct lattice_point, outline->point_count);
    int count = 0;
    for (int i = 0; i < outline->point_count; i++)
        if (i == 0 || order[i].rank != order[i - 1].rank)
            distinct[count++] = outline->points[order[i].item];
    free(order);
    free(outline->points);
    outline->points = distinct;
    outline->point_count = count;
}

/* For a point within the line's bounds. A square owns its top and left borders only, so that the
 * squares share nothing. */
static bool touches_square(const struct line *line, struct lattice_point centre)
{
    const int64_t rise = line->b.y - line->a.y;
    const int64_t range = llabs(line->b.x - line->a.x) + llabs(rise);
    const int64_t away = 2 * lattice_turn(line->a, line->b, centre);
    return llabs(away) < range || (llabs(away) == range && (away > 0) == (rise < 0));
}

/* Bends each line through the points whose squares it touches, in order along it. */
static void route_lines(struct tracer *tracer)
{
    struct outline *outline = tracer->outline;
    struct box *boxes = MEMORY_NEW(struct box, outline->point_count);
    for (int i = 0; i < outline->point_count; i++)
        boxes[i] = box_around(lattice_metres(outline->points[i]), 0);
    struct spatial_grid point_index;
    spatial_grid_build(&point_index, boxes, outline->point_count);

    struct ranked *stops = MEMORY_NEW(struct ranked, outline->point_count);
    for (int index = 0; index < tracer->line_count && !over_budget(tracer); index++) {
        const struct line *line = &tracer->lines[index];
        int count = 0;
        FOR_EACH_NEAR (i, &point_index, segment_bounds(tracer->segments[index])) {
            const struct lattice_point point = outline->points[i];
            const int64_t along = llabs(point.x - line->a.x) + llabs(point.y - line->a.y);
            if (touches_square(line, point))
                stops[count++] = (struct ranked){(uint64_t)along, i};
            tracer->comparisons++;
        }
        qsort(stops, (size_t)count, sizeof *stops, compare_ranked);
        for (int i = 1; i < count; i++)
            *LIST_PUSH(outline->edges, outline->edge_count) =
                (struct outline_edge){stops[i - 1].item, stops[i].item, line->key};
    }
    free(stops);
    spatial_grid_free(&point_index);
}

void outline_build(struct outline *outline, const struct nav_space *space)
{
    *outline = (struct outline){0};
    struct tracer tracer = {.outline = outline};
    gather_lines(&tracer, space);
    for (int i = 0; i < tracer.line_count && !over_budget(&tracer); i++)
        mark_line(&tracer, i, 2 * (space->radius + space->margin));
    spatial_grid_free(&tracer.line_index);
    if (!over_budget(&tracer)) {
        order_points(outline);
        route_lines(&tracer);
    }
    if (over_budget(&tracer))
        outline_free(outline);
    free(tracer.lines);
    free(tracer.segments);
}

void outline_free(struct outline *outline)
{
    free(outline->points);
    free(outline->edges);
    *outline = (struct outline){0};
}
