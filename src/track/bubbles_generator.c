/* The road is a polygon whose corners are tiles. A bubble pushes part of one edge sideways, and is
 * kept if the road is still good to race. Its own edges may take bubbles in their turn.
 *
 * Every number here, and the order of the draws, decides what a seed gives: none may change. */
#include "driftty/track/layout.h"

#include <stdlib.h>

#include "driftty/base/rng.h"

enum { BUBBLES_SALT = 21, TRIES_PER_BUBBLE = 32 };
/* In tiles, from centre to centre. */
enum { MIN_SPAN = 2, CLEARANCE = 2, MAIN_STRAIGHT = 5 };
/* The rectangle has a bubble's chance for every so many tiles, and grows to so many times itself.
 */
enum { TILES_PER_CHANCE = 3, MAX_GROWTH = 2 };
/* One edge in so many may be a single step, which makes a chicane. */
enum { EDGES_PER_CHICANE = 6 };
enum { BUBBLE_CORNERS = 4, MAX_EDGES = BUBBLE_MAX_TILES + BUBBLE_CORNERS };

_Static_assert(BUBBLE_MAX_TILES >= MAX_GROWTH * 4 * BUBBLE_MAX_SIDE, "the longest lap must fit");

struct bubble_kind {
    double inward_chance;
    int max_span, min_depth, max_depth;
    bool between_corners; /* it leaves both ends of its edge in place */
};

static const struct bubble_kind outward = {0, 5, 1, 3, false};
static const struct bubble_kind inlet = {1, 3, 2, 4, true};
static const struct bubble_kind any = {0.4, 5, 1, 3, false};

/* Left to chance, most loops come out round, with steps along their sides. So the kinds take turns,
 * and one that finds no space gives way to any. */
static const struct bubble_kind *const turns[] = {&outward, &inlet, &outward, &any, &inlet, &any};

struct point {
    int x, y;
};

struct edge {
    struct point from, to;
    int length;
    enum compass way;
};

/* Clockwise. */
struct loop {
    int length, longest; /* in tiles, and the index of an edge */
    int count;
    struct edge edges[MAX_EDGES];
};

struct limits {
    int length;        /* the most, of the lap */
    int main_straight; /* the least, of the longest edge */
};

struct bubble {
    int edge;
    int from, to; /* tiles along the edge */
    int depth;    /* tiles inward, or outward if negative */
};

static void loop_set(struct loop *loop, const struct point *corners, int count)
{
    loop->length = loop->longest = 0;
    loop->count = count;
    for (int i = 0; i < count; i++) {
        struct edge edge = {.from = corners[i], .to = corners[i + 1 < count ? i + 1 : 0]};
        const int east = edge.to.x - edge.from.x;
        const int south = edge.to.y - edge.from.y;
        edge.length = abs(east) + abs(south);
        edge.way = east > 0    ? COMPASS_EAST
                   : east < 0  ? COMPASS_WEST
                   : south > 0 ? COMPASS_SOUTH
                               : COMPASS_NORTH;
        loop->edges[i] = edge;
        loop->length += edge.length;
        if (edge.length > loop->edges[loop->longest].length)
            loop->longest = i;
    }
}

static const struct edge *edge_at(const struct loop *loop, int index)
{
    return &loop->edges[int_wrap(index, loop->count)];
}

/* How far the range from a to b is from the range from c to d; 0 or less if they overlap. */
static int range_gap(int a, int b, int c, int d)
{
    return int_max(int_min(a, b) - int_max(c, d), int_min(c, d) - int_max(a, b));
}

static bool edges_are_clear(const struct edge *a, const struct edge *b)
{
    return range_gap(a->from.x, a->to.x, b->from.x, b->to.x) >= CLEARANCE ||
           range_gap(a->from.y, a->to.y, b->from.y, b->to.y) >= CLEARANCE;
}

/* Of a loop that starts with a new bubble, so only the first edges and the last have changed. Edges
 * that are one or two apart are joined by a corner or an edge, and cannot meet. */
static bool keeps_clear_of_itself(const struct loop *loop)
{
    for (int changed = -1; changed <= BUBBLE_CORNERS + 1; changed++) {
        const struct edge *edge = edge_at(loop, changed);
        for (int ahead = 3; ahead <= loop->count - 3; ahead++)
            if (!edges_are_clear(edge, edge_at(loop, changed + ahead)))
                return false;
    }
    return true;
}

static bool is_good(const struct loop *loop, struct limits limits)
{
    int chicanes = 0;
    for (int i = 0; i < loop->count; i++)
        chicanes += loop->edges[i].length == 1;
    return chicanes * EDGES_PER_CHICANE <= loop->count + BUBBLE_CORNERS &&
           loop->edges[loop->longest].length >= limits.main_straight && keeps_clear_of_itself(loop);
}

static int draw_between(struct rng *rng, int low, int high)
{
    return low + rng_below(rng, high - low + 1);
}

/* Longer edges are likelier. False if it does not fit on its edge, or would move all of it. */
static bool draw_bubble(const struct loop *loop, const struct bubble_kind *kind, struct rng *rng,
                        struct bubble *bubble)
{
    bubble->edge = 0;
    for (int tile = rng_below(rng, loop->length); tile >= loop->edges[bubble->edge].length;)
        tile -= loop->edges[bubble->edge++].length;
    const int length = loop->edges[bubble->edge].length;
    const int margin = kind->between_corners ? CLEARANCE : 0;
    const int max_span = int_min(kind->max_span, int_min(length - 1, length - 2 * margin));
    if (max_span < MIN_SPAN)
        return false;
    const int span = draw_between(rng, MIN_SPAN, max_span);
    bubble->from = draw_between(rng, margin, length - margin - span);
    bubble->to = bubble->from + span;
    bubble->depth = draw_between(rng, kind->min_depth, kind->max_depth);
    if (!rng_chance(rng, kind->inward_chance))
        bubble->depth = -bubble->depth;
    return true;
}

static struct point point_beside(const struct edge *edge, int along, int inward)
{
    const struct tile step = tile_after((struct tile){.out = edge->way});
    return (struct point){edge->from.x + step.x * along - step.y * inward,
                          edge->from.y + step.y * along + step.x * inward};
}

static bool runs_as_before(const struct edge *edge, const struct edge *before)
{
    return edge->length > 0 && edge->way == before->way;
}

/* A bubble at an end of its edge takes the corner with it, so the next edge grows or shrinks. False
 * if that leaves nothing of it. */
static bool add_bubble(const struct loop *loop, struct bubble bubble, struct loop *result)
{
    const struct edge *edge = &loop->edges[bubble.edge];
    struct point corners[MAX_EDGES];
    int count = 0;
    if (bubble.from > 0) {
        corners[count++] = edge->from;
        corners[count++] = point_beside(edge, bubble.from, 0);
    }
    corners[count++] = point_beside(edge, bubble.from, bubble.depth);
    corners[count++] = point_beside(edge, bubble.to, bubble.depth);
    if (bubble.to < edge->length) {
        corners[count++] = point_beside(edge, bubble.to, 0);
        corners[count++] = edge->to;
    }
    const int after = count - 1;
    for (int i = 2; i < loop->count; i++)
        corners[count++] = edge_at(loop, bubble.edge + i)->from;
    loop_set(result, corners, count);
    return runs_as_before(edge_at(result, after), edge_at(loop, bubble.edge + 1)) &&
           runs_as_before(edge_at(result, -1), edge_at(loop, bubble.edge - 1));
}

static bool try_bubble(struct loop *loop, const struct bubble_kind *kind, struct limits limits,
                       struct rng *rng)
{
    for (int tries = 0; tries < TRIES_PER_BUBBLE; tries++) {
        struct bubble bubble;
        struct loop next;
        if (draw_bubble(loop, kind, rng, &bubble) &&
            loop->length + 2 * abs(bubble.depth) <= limits.length &&
            add_bubble(loop, bubble, &next) && is_good(&next, limits)) {
            *loop = next;
            return true;
        }
    }
    return false;
}

/* The finish is in the middle of the longest edge. */
static void lay_tiles(const struct loop *loop, struct tile *tiles)
{
    const struct edge *first = &loop->edges[loop->longest];
    struct tile tile = {first->from.x, first->from.y, .in = edge_at(loop, loop->longest - 1)->way};
    int index = -(first->length + 1) / 2;
    for (int i = 0; i < loop->count; i++) {
        const struct edge *edge = edge_at(loop, loop->longest + i);
        for (int step = 0; step < edge->length; step++) {
            tile.out = edge->way;
            tiles[int_wrap(index++, loop->length)] = tile;
            tile = tile_after(tile);
        }
    }
}

int bubbles_generate(const struct bubble_plan *plan, struct tile tiles[BUBBLE_MAX_TILES])
{
    const int right = plan->width - 1;
    const int bottom = plan->height - 1;
    const struct point rectangle[] = {{0, 0}, {right, 0}, {right, bottom}, {0, bottom}};
    struct rng rng = rng_make(plan->seed, BUBBLES_SALT);
    struct loop loop;
    loop_set(&loop, rectangle, COUNT_OF(rectangle));
    const int side = int_max(right, bottom);
    const struct limits limits = {
        .length = MAX_GROWTH * loop.length,
        .main_straight = int_min(side, int_max(MAIN_STRAIGHT, side / 2)),
    };
    /* As many as the chances give on average, so that no seed is left bare by bad luck. */
    const int bubbles = int_floor(plan->detour * loop.length / TILES_PER_CHANCE + rng_unit(&rng));
    for (int i = 0; i < bubbles && loop.length < limits.length; i++)
        if (!try_bubble(&loop, turns[i % COUNT_OF(turns)], limits, &rng))
            try_bubble(&loop, &any, limits, &rng);
    lay_tiles(&loop, tiles);
    if (rng_chance(&rng, 0.5))
        reverse_tiles(tiles, loop.length);
    return loop.length;
}
