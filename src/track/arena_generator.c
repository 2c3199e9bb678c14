/* The floor is five plots by three. Nothing solid reaches further than ISLAND_M from the middle of
 * its plot, so the lanes between plots are always open and wide enough to drift through. */
#include "driftty/track/layout.h"

#include <inttypes.h>
#include <stdio.h>

#include "driftty/base/memory.h"
#include "driftty/base/rng.h"
#include "driftty/base/trig.h"

#define PLOT_M 54.0
#define ISLAND_M 14.0
#define SMALLEST_ISLAND_M 10.0
#define PATCH_M 22.0
/* From the centre to the nearest that the boundary comes. */
#define HALF_WIDTH_M 145.0
#define HALF_HEIGHT_M 98.0
#define TIGHTEST_CORNER_M 40.0
#define WIDEST_CORNER_M 70.0
#define DEEPEST_BULGE_M 16.0
#define ISLAND_CHANCE 0.7
#define MOVER_TRAVEL_M 44.0
#define SMALLEST_MOVER_M 3.0
#define LARGEST_MOVER_M 4.5
/* Every coordinate is a multiple of this, so that the arena reads well as a file. */
#define ROUNDING_M 0.5

enum { ARENA_SALT = 7, CORNER_STEPS = 6, PATCH_POINTS = 12, ISLAND_POINTS = 12 };
enum { SHORTEST_PERIOD_S = 6, PERIOD_CHOICES = 5 };

/* An island's outline, within the unit circle. */
struct island {
    const char *name;
    int count;
    vec2 points[ISLAND_POINTS];
};

/* clang-format off */
static const struct island islands[] = {
    {"diamond", 4, {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}},
    {"drum", 8, {{.9, .4}, {.4, .9}, {-.4, .9}, {-.9, .4}, {-.9, -.4}, {-.4, -.9}, {.4, -.9},
                 {.9, -.4}}},
    {"wedge", 3, {{1, 0}, {-.6, .8}, {-.6, -.8}}},
    {"bar", 6, {{1, 0}, {.75, .3}, {-.75, .3}, {-1, 0}, {-.75, -.3}, {.75, -.3}}},
    {"chevron", 6, {{.8, 0}, {0, .9}, {-.55, .8}, {.1, 0}, {-.55, -.8}, {0, -.9}}},
    {"star", 8, {{1, 0}, {.35, .35}, {0, 1}, {-.35, .35}, {-1, 0}, {-.35, -.35}, {0, -1},
                 {.35, -.35}}},
};
/* clang-format on */

/* These are in plots from the centre. Each stands for itself and its opposite. */
static const vec2 plots[] = {{1, 0}, {2, 0}, {-1, 1}, {0, 1}, {1, 1}};
static const vec2 entrances[] = {{2.1, 1.2}, {-2.1, 1.2}, {0, 1.6}};
static const struct lane {
    vec2 middle, direction;
} mover_lanes[] = {{{0.5, 0}, {0, 1}}, {{1.5, 1}, {0, 1}}, {{0, 0.5}, {1, 0}}, {{0.5, 1}, {0, 1}}};
static const vec2 player_start = {-1.5, 0.5};

static double rounded(double metres)
{
    return floor(metres / ROUNDING_M + 0.5) * ROUNDING_M;
}

/* From an offset from the centre to the file's coordinates, which are all positive. Side 1 is side
 * 0 turned half round. */
static vec2 to_source(vec2 offset, int side)
{
    const vec2 centre = {HALF_WIDTH_M + DEEPEST_BULGE_M, HALF_HEIGHT_M + DEEPEST_BULGE_M};
    return vec_step(centre, vec(rounded(offset.x), rounded(offset.y)), side ? -1 : 1);
}

static void add_boundary_point(struct track_source *source, vec2 offset, int side)
{
    *LIST_PUSH(source->boundary, source->boundary_count) = to_source(offset, side);
}

/* Each quarter is a rounded corner, then the wall that follows it clockwise, which bows outward. */
static void add_boundary(struct track_source *source, struct rng *rng)
{
    const double radius = rng_between(rng, TIGHTEST_CORNER_M, WIDEST_CORNER_M);
    const double down = HALF_HEIGHT_M + DEEPEST_BULGE_M * rng_below(rng, 3) / 2;
    const double across = HALF_WIDTH_M + DEEPEST_BULGE_M * rng_below(rng, 3) / 2;
    for (int quarter = 0; quarter < 4; quarter++) {
        const int side = quarter / 2;
        const bool west = quarter % 2;
        const vec2 pivot = {(west ? -1 : 1) * (HALF_WIDTH_M - radius), HALF_HEIGHT_M - radius};
        for (int i = 0; i <= CORNER_STEPS; i++) {
            const double angle = (west + (double)i / CORNER_STEPS) * TRIG_PI / 2;
            add_boundary_point(source, vec_step(pivot, trig_direction(angle), radius), side);
        }
        const vec2 middle = west ? vec(-across, 0) : vec(0, down);
        const vec2 along = west ? vec(0, pivot.y / 3) : vec(pivot.x / 2, 0);
        add_boundary_point(source, vec_add(middle, along), side);
        add_boundary_point(source, vec_sub(middle, along), side);
    }
}

/* Adds the shape and its opposite, unless it stands in the centre and is its own. */
static void add_shapes(struct track_source *source, struct source_shape kind, const char *name,
                       vec2 centre, struct polygon outline)
{
    const int sides = centre.x == 0 && centre.y == 0 ? 1 : 2;
    for (int side = 0; side < sides; side++) {
        struct source_shape *shape = LIST_PUSH(source->shapes, source->shape_count);
        *shape = kind;
        snprintf(shape->name, sizeof shape->name, "%s%d", name, source->shape_count);
        for (int i = 0; i < outline.count; i++)
            *LIST_PUSH(shape->points, shape->point_count) =
                to_source(vec_add(centre, outline.points[i]), side);
    }
}

static void add_island(struct track_source *source, struct rng *rng, vec2 centre,
                       const struct island *island)
{
    const double size = rng_between(rng, SMALLEST_ISLAND_M, ISLAND_M);
    const vec2 axis = vec_scale(trig_direction(rng_below(rng, 8) * TRIG_TURN / 8), size);
    vec2 points[ISLAND_POINTS];
    for (int i = 0; i < island->count; i++)
        points[i] =
            vec_step(vec_scale(axis, island->points[i].x), vec_right(axis), island->points[i].y);
    add_shapes(source, (struct source_shape){.kind = SHAPE_OBSTACLE}, island->name, centre,
               (struct polygon){points, island->count});
}

static void add_patch(struct track_source *source, struct rng *rng, vec2 centre,
                      enum surface surface, double size)
{
    vec2 points[PATCH_POINTS];
    for (int i = 0; i < PATCH_POINTS / 2; i++) {
        const double range = size * rng_between(rng, 0.8, 1);
        points[i] = vec_scale(trig_direction(i * TRIG_TURN / PATCH_POINTS), range);
        points[i + PATCH_POINTS / 2] = vec_scale(points[i], -1);
    }
    add_shapes(source, (struct source_shape){.kind = SHAPE_SURFACE, .surface = surface},
               surface_names[surface], centre, (struct polygon){points, PATCH_POINTS});
}

/* The centre is ice, with or without a round island. One plot is always slow ground and the
 * next always an island; the rest are random. */
static void fill_plots(struct track_source *source, struct rng *rng)
{
    add_patch(source, rng, vec(0, 0), SURFACE_ICE, PLOT_M * 0.6);
    if (rng_chance(rng, 0.5))
        add_island(source, rng, vec(0, 0), &islands[1]);

    const enum surface slow = rng_chance(rng, 0.5) ? SURFACE_GRASS : SURFACE_SAND;
    const int first = rng_below(rng, COUNT_OF(plots));
    for (int i = 0; i < COUNT_OF(plots); i++) {
        const vec2 centre = vec_scale(plots[(first + i) % COUNT_OF(plots)], PLOT_M);
        if (i == 0)
            add_patch(source, rng, centre, slow, ISLAND_M);
        else if (i % 2 || rng_chance(rng, ISLAND_CHANCE))
            add_island(source, rng, centre, &islands[rng_below(rng, COUNT_OF(islands))]);
        else if (rng_chance(rng, 0.5))
            add_patch(source, rng, centre, SURFACE_ICE, PATCH_M);
    }
}

static void add_movers(struct track_source *source, struct rng *rng)
{
    const struct lane *lane = &mover_lanes[rng_below(rng, COUNT_OF(mover_lanes))];
    const vec2 middle = vec_scale(lane->middle, PLOT_M);
    const double radius = rounded(rng_between(rng, SMALLEST_MOVER_M, LARGEST_MOVER_M));
    const int period = SHORTEST_PERIOD_S + rng_below(rng, PERIOD_CHOICES);
    for (int side = 0; side < 2; side++) {
        struct source_mover *mover = LIST_PUSH(source->movers, source->mover_count);
        snprintf(mover->name, sizeof mover->name, "shuttle%d", source->mover_count);
        mover->from = to_source(vec_step(middle, lane->direction, -MOVER_TRAVEL_M / 2), side);
        mover->to = to_source(vec_step(middle, lane->direction, MOVER_TRAVEL_M / 2), side);
        mover->radius = radius;
        mover->period = period;
    }
}

struct track_source arena_generate(uint64_t seed)
{
    struct track_source source = {.kind = TRACK_ARENA};
    struct rng rng = rng_make(seed, ARENA_SALT);
    snprintf(source.title, sizeof source.title, "Arena %" PRIu64, seed);
    add_boundary(&source, &rng);
    fill_plots(&source, &rng);
    add_movers(&source, &rng);
    source.player.at = to_source(vec_scale(player_start, PLOT_M), 0);
    for (int i = 0; i < 2 * COUNT_OF(entrances); i++)
        LIST_PUSH(source.hunters, source.hunter_count)->at =
            to_source(vec_scale(entrances[i / 2], PLOT_M), i % 2);
    return source;
}
