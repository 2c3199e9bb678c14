/* The road is a polygon whose corners are tiles. A bubble pushes part of one edge sideways, and is
 * kept if the road is still good to race. Its own edges may take bubbles in their turn.
 *
 * Every number here, and the order of the draws, decides what a seed gives: none may change. */
#include "track/bubbles_generator.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/rng.h"

enum { BUBBLES_SALT = 21, TRIES_PER_BUBBLE = 24 };
/* In tiles, from centre to centre. */
enum { MIN_SPAN = 2, MAX_SPAN = 6, MAX_DEPTH = 3, CLEARANCE = 2, MAIN_STRAIGHT = 5 };
/* A bubble is rolled for so many tiles of the rectangle, and the lap grows to so many times it. */
enum { TILES_PER_ROLL = 3, MAX_GROWTH = 2 };
/* One edge in so many may be a single step, which makes a chicane. */
enum { EDGES_PER_CHICANE = 4 };
enum { BUBBLE_CORNERS = 4, MAX_CORNERS = BUBBLE_MAX_TILES + BUBBLE_CORNERS };

#define INWARD_CHANCE 0.45

_Static_assert(BUBBLE_MAX_TILES >= MAX_GROWTH * 4 * BUBBLE_MAX_SIDE, "the longest lap must fit");

struct corner {
    int x, y;
};

/* Clockwise. Edge i runs from corner i to the next. */
struct loop {
    struct corner corners[MAX_CORNERS];
    int count;
};

struct limits {
    int length;        /* the most, of the lap */
    int main_straight; /* the least, of the longest edge */
};

static struct corner corner_at(const struct loop *loop, int index)
{
    return loop->corners[index < loop->count ? index : index - loop->count];
}

static int edge_length(const struct loop *loop, int edge)
{
    const struct corner from = corner_at(loop, edge);
    const struct corner to = corner_at(loop, edge + 1);
    return abs(to.x - from.x) + abs(to.y - from.y);
}

static enum compass edge_way(const struct loop *loop, int edge)
{
    const struct corner from = corner_at(loop, edge);
    const struct corner to = corner_at(loop, edge + 1);
    if (from.y == to.y)
        return to.x > from.x ? COMPASS_EAST : COMPASS_WEST;
    return to.y > from.y ? COMPASS_SOUTH : COMPASS_NORTH;
}

static int loop_length(const struct loop *loop)
{
    int length = 0;
    for (int edge = 0; edge < loop->count; edge++)
        length += edge_length(loop, edge);
    return length;
}

static int longest_edge(const struct loop *loop)
{
    int longest = 0;
    for (int edge = 1; edge < loop->count; edge++)
        if (edge_length(loop, edge) > edge_length(loop, longest))
            longest = edge;
    return longest;
}

static struct corner moved(struct corner from, enum compass way, int tiles)
{
    const struct tile step = tile_after((struct tile){.out = way});
    return (struct corner){from.x + step.x * tiles, from.y + step.y * tiles};
}

/* How far the range from a to b is from the range from c to d; 0 or less if they overlap. */
static int range_gap(int a, int b, int c, int d)
{
    return int_max(int_min(a, b) - int_max(c, d), int_min(c, d) - int_max(a, b));
}

static bool edges_are_clear(const struct loop *loop, int first, int second)
{
    const struct corner a = corner_at(loop, first);
    const struct corner b = corner_at(loop, first + 1);
    const struct corner c = corner_at(loop, second);
    const struct corner d = corner_at(loop, second + 1);
    return range_gap(a.x, b.x, c.x, d.x) >= CLEARANCE || range_gap(a.y, b.y, c.y, d.y) >= CLEARANCE;
}

/* Edges that are one or two apart are joined by a corner or an edge, and cannot meet. */
static bool keeps_clear_of_itself(const struct loop *loop)
{
    for (int first = 0; first < loop->count; first++)
        for (int second = first + 3; second < loop->count + int_min(first - 2, 0); second++)
            if (!edges_are_clear(loop, first, second))
                return false;
    return true;
}

static bool is_good(const struct loop *loop, struct limits limits)
{
    int chicanes = 0;
    for (int edge = 0; edge < loop->count; edge++)
        chicanes += edge_length(loop, edge) == 1;
    return chicanes * EDGES_PER_CHICANE <= loop->count + BUBBLE_CORNERS &&
           loop_length(loop) <= limits.length &&
           edge_length(loop, longest_edge(loop)) >= limits.main_straight &&
           keeps_clear_of_itself(loop);
}

static void add_corner(struct loop *loop, struct corner corner)
{
    loop->corners[loop->count++] = corner;
}

struct bubble {
    int edge;
    int from, to; /* tiles along the edge */
    int depth;    /* tiles inward, or outward if negative */
};

/* Longer edges are likelier. A bubble that would run off an end of its edge stops there. */
static struct bubble draw_bubble(const struct loop *loop, struct rng *rng)
{
    struct bubble bubble = {.from = rng_below(rng, loop_length(loop))};
    while (bubble.from >= edge_length(loop, bubble.edge))
        bubble.from -= edge_length(loop, bubble.edge++);
    const int span = MIN_SPAN + rng_below(rng, MAX_SPAN - MIN_SPAN + 1);
    bubble.from -= rng_below(rng, span);
    bubble.to = int_min(bubble.from + span, edge_length(loop, bubble.edge));
    bubble.from = int_max(bubble.from, 0);
    bubble.depth = 1 + rng_below(rng, MAX_DEPTH);
    if (!rng_chance(rng, INWARD_CHANCE))
        bubble.depth = -bubble.depth;
    return bubble;
}

/* A bubble at an end of its edge takes the corner with it, so the next edge grows or shrinks. False
 * if it would move the whole edge, or leave nothing of the next. */
static bool add_bubble(const struct loop *loop, struct bubble bubble, struct loop *result)
{
    const enum compass way = edge_way(loop, bubble.edge);
    const enum compass inward = (enum compass)((way + 1) % COMPASS_POINTS);
    const struct corner start = corner_at(loop, bubble.edge);
    const struct corner end = corner_at(loop, bubble.edge + 1);
    const struct corner from = moved(start, way, bubble.from);
    const struct corner to = moved(start, way, bubble.to);
    const bool at_start = bubble.from == 0;
    const bool at_end = bubble.to == edge_length(loop, bubble.edge);
    if ((at_start && at_end) || bubble.to - bubble.from < MIN_SPAN)
        return false;
    result->count = 0;
    if (!at_start) {
        add_corner(result, start);
        add_corner(result, from);
    }
    add_corner(result, moved(from, inward, bubble.depth));
    add_corner(result, moved(to, inward, bubble.depth));
    if (!at_end) {
        add_corner(result, to);
        add_corner(result, end);
    }
    const int after = result->count - 1;
    for (int i = 2; i < loop->count; i++)
        add_corner(result, corner_at(loop, bubble.edge + i));
    const int before = result->count - 1;
    return edge_length(result, after) > 0 && edge_length(result, before) > 0 &&
           edge_way(result, after) == edge_way(loop, (bubble.edge + 1) % loop->count) &&
           edge_way(result, before) == edge_way(loop, int_wrap(bubble.edge - 1, loop->count));
}

static void grow(struct loop *loop, const struct bubble_plan *plan, struct rng *rng)
{
    const int rectangle = loop_length(loop);
    const struct limits limits = {
        .length = MAX_GROWTH * rectangle,
        .main_straight = int_min(MAIN_STRAIGHT, edge_length(loop, longest_edge(loop))),
    };
    /* As many as the rolls give on average, so that no seed is left bare by bad luck. */
    int wanted = int_floor(plan->detour * rectangle / TILES_PER_ROLL + rng_unit(rng));
    for (int tries = TRIES_PER_BUBBLE * wanted; tries > 0 && wanted > 0; tries--) {
        struct loop next;
        if (add_bubble(loop, draw_bubble(loop, rng), &next) && is_good(&next, limits)) {
            memcpy(loop->corners, next.corners, (size_t)next.count * sizeof *next.corners);
            loop->count = next.count;
            wanted--;
        }
    }
}

/* The finish is in the middle of the longest edge. */
static int lay_tiles(const struct loop *loop, struct tile *tiles)
{
    const int count = loop_length(loop);
    const int first = longest_edge(loop);
    const struct corner start = corner_at(loop, first);
    struct tile tile = {start.x, start.y, .in = edge_way(loop, int_wrap(first - 1, loop->count))};
    int index = count - (edge_length(loop, first) + 1) / 2;
    for (int i = 0; i < loop->count; i++) {
        const int edge = (first + i) % loop->count;
        for (int step = 0; step < edge_length(loop, edge); step++) {
            tile.out = edge_way(loop, edge);
            tiles[index++ % count] = tile;
            tile = tile_after(tile);
        }
    }
    return count;
}

int bubbles_generate(const struct bubble_plan *plan, struct tile tiles[BUBBLE_MAX_TILES])
{
    const int right = plan->width - 1;
    const int bottom = plan->height - 1;
    struct loop loop = {{{0, 0}, {right, 0}, {right, bottom}, {0, bottom}}, 4};
    struct rng rng = rng_make(plan->seed, BUBBLES_SALT);
    grow(&loop, plan, &rng);
    /* The mirror image runs anticlockwise. */
    if (rng_chance(&rng, 0.5))
        for (int i = 0; i < loop.count; i++)
            loop.corners[i].x = right - loop.corners[i].x;
    return lay_tiles(&loop, tiles);
}
