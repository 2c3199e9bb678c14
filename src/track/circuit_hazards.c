/* A hazard is a choice and never a trap: it keeps away from the grid and from tight corners,
 * whichever way the road is driven, and leaves a clear way past.
 *
 * Every number here, and the order of the draws, decides what a seed gives: none may change. */
#include "track/circuit_hazards.h"

#include <stdio.h>
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"

/* In nodes: from the finish, and from another hazard. */
enum { FINISH_GAP = 10, HAZARD_GAP = 12 };
enum { MAX_HAZARDS = 2, SITE_TRIES = 40, PATCH_POINTS = 14 };

#define HAZARD_CHANCE 0.5
#define PATCH_ROUGHNESS 0.15 /* the fraction of its radius that a patch's edge may lose */
#define MOVER_RADIUS_M 2.5
#define MOVER_MIN_CYCLE_S 6
#define MOVER_CYCLES 4

static const struct hazard {
    const char *name;
    enum surface surface; /* of a patch; asphalt for a mover */
    int calm_range;  /* nodes each way, at none of which the road may turn more than `max_turn` */
    double max_turn; /* radians */
    double half_length; /* of a patch, in nodes */
    double near, far;   /* its extent to one side of the centre line, in half widths */
} hazards[LANDSCAPES] = {
    [LANDSCAPE_FOREST] = {"log", SURFACE_ASPHALT, 4, 0.12, 0, 0.1, 1.1},
    [LANDSCAPE_DESERT] = {"dune", SURFACE_SAND, 4, 0.2, 2, 0.1, 1.6},
    [LANDSCAPE_WATER] = {"beach", SURFACE_SAND, 4, 0.2, 2.5, 0.25, 1.6},
    [LANDSCAPE_CITY] = {"crane", SURFACE_ASPHALT, 4, 0.12, 0, -0.8, 0.8},
    [LANDSCAPE_MOUNTAINS] = {"ice", SURFACE_ICE, 6, 0.25, 2.5, -0.7, 1.3},
};

static const struct source_node *node_at(const struct track_source *source, int index)
{
    return &source->nodes[int_wrap(index, source->node_count)];
}

static vec2 way_after(const struct track_source *source, int index)
{
    return vec_unit(vec_sub(node_at(source, index + 1)->at, node_at(source, index)->at));
}

/* `along` counts nodes, and `across` half widths to the right. */
static vec2 road_point(const struct track_source *source, double along, double across)
{
    const int index = int_floor(along);
    const struct source_node *node = node_at(source, index);
    const vec2 centre = vec_lerp(node->at, node_at(source, index + 1)->at, along - index);
    return circuit_round_point(
        vec_step(centre, vec_right(way_after(source, index)), across * node->width / 2));
}

static bool is_calm(const struct track_source *source, const struct hazard *hazard, int site)
{
    for (int i = site - hazard->calm_range; i <= site + hazard->calm_range; i++)
        if (fabs(vec_cross(way_after(source, i - 1), way_after(source, i))) > hazard->max_turn)
            return false;
    return true;
}

static void add_patch(struct track_source *source, const struct hazard *hazard, int site,
                      double side, struct rng *rng)
{
    struct source_shape patch = {.kind = SHAPE_SURFACE, .surface = hazard->surface};
    snprintf(patch.name, sizeof patch.name, "%s%d", hazard->name, source->shape_count + 1);
    for (int i = 0; i < PATCH_POINTS; i++) {
        const vec2 rim = vec_scale(trig_direction(TRIG_TURN * i / PATCH_POINTS),
                                   1 - PATCH_ROUGHNESS * rng_unit(rng));
        *LIST_PUSH(patch.points, patch.point_count) =
            road_point(source, site + rim.x * hazard->half_length,
                       side * real_lerp(hazard->near, hazard->far, (1 + rim.y) / 2));
    }
    *LIST_PUSH(source->shapes, source->shape_count) = patch;
}

static void add_mover(struct track_source *source, const struct hazard *hazard, int site,
                      double side, struct rng *rng)
{
    struct source_mover mover = {
        .from = road_point(source, site, side * hazard->far),
        .to = road_point(source, site, side * hazard->near),
        .radius = MOVER_RADIUS_M,
        .period = MOVER_MIN_CYCLE_S + rng_below(rng, MOVER_CYCLES),
    };
    snprintf(mover.name, sizeof mover.name, "%s%d", hazard->name, source->mover_count + 1);
    *LIST_PUSH(source->movers, source->mover_count) = mover;
}

void circuit_hazards_add(struct track_source *source, struct rng *rng)
{
    source->landscape = (enum landscape)(LANDSCAPE_FOREST + rng_below(rng, LANDSCAPE_MOUNTAINS));
    if (!rng_chance(rng, HAZARD_CHANCE))
        return;
    const struct hazard *hazard = &hazards[source->landscape];
    const bool moves = hazard->surface == SURFACE_ASPHALT;
    int wanted = moves ? 1 : 1 + rng_below(rng, MAX_HAZARDS);
    int last = -HAZARD_GAP;
    for (int tries = 0; tries < SITE_TRIES && wanted > 0; tries++) {
        const int site = FINISH_GAP + rng_below(rng, source->node_count - 2 * FINISH_GAP);
        if (abs(site - last) < HAZARD_GAP || !is_calm(source, hazard, site))
            continue;
        const double side = rng_chance(rng, 0.5) ? 1 : -1;
        (moves ? add_mover : add_patch)(source, hazard, site, side, rng);
        last = site;
        wanted--;
    }
}
