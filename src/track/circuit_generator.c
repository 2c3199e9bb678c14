/* A lap is a list of bends, each an arc with a straight before it. The bends are drawn by feature
 * and shuffled. Then their angles are stretched to make one full turn, and the straights to meet
 * the start. A lap that this bends out of shape, or that comes too near itself, is drawn again.
 *
 * A figure of eight is the same, but its angles add up to nothing and it crosses itself once.
 *
 * Every number here, and the order of the draws, decides what a seed gives: none may change. The
 * track builder has no say, so it is free to. */
#include "driftty/track/layout.h"

#include <stdio.h>
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/rng.h"
#include "driftty/base/trig.h"
#include "driftty/track/ground.h"

enum { CIRCUIT_SALT = 22, MIN_FEATURES = 6, MAX_FEATURES = 7, MAX_BENDS = 4 * MAX_FEATURES };
enum { WIDTH_BLUR_PASSES = 4, NEIGHBOUR_NODES = 6 };

#define NODE_GAP_M 14.0
#define MAIN_STRAIGHT_WIDTH_M 28.0
#define FINISH_FRACTION 0.55      /* of the main straight, before the line */
#define MAX_ANGLE_STRETCH 0.12    /* as a fraction of each angle */
#define CLEARANCE_M 14.0          /* between the asphalt of two stretches */
#define MAX_DIAGONAL_FRACTION 0.4 /* of the lap's length */
#define MAX_AREA_FRACTION 0.04    /* of its square; a circle has twice that */
#define MIN_ASPECT 1.0            /* a terminal is wider than it is tall */

/* In nodes from a crossing: each road is level for the first, and back on the hills by the second.
 */
enum { EIGHT_SALT = 24, BRIDGE_NODES = 4, RAMP_NODES = 11 };

#define BRIDGE_HEIGHT_M 11.0
#define LEAST_CROSSING_SINE 0.85
#define STEEPEST_SLOPE 0.4

struct range {
    double low, high;
};

static const struct range lap_m = {1100, 1700};
static const struct range main_straight_m = {190, 300};
static const struct range link_m = {15, 130};    /* from one feature to the next */
static const struct range braking_m = {80, 200}; /* before a hairpin, to overtake on */
static const struct range within_feature_m = {8, 8};
/* Where in its range a straight starts, so that it can give either way. */
static const struct range first_straight_fraction = {0.2, 0.65};
static const struct range extra_width_m = {-1, 2};
static const struct range runoff_m = {6, 10};

enum feature { HAIRPIN, ESSES, SWEEPER, CORNER, DOUBLE_APEX, CHICANE, KINK };

static const struct feature_shape {
    int min_bends, max_bends;
    bool alternates;     /* each bend turns the other way */
    double right_chance; /* of the first bend, on a clockwise lap */
    struct range degrees, radius_m;
    double width_m;
} shapes[] = {
    [HAIRPIN] = {1, 1, false, 0.6, {165, 190}, {21, 27}, 26},
    [ESSES] = {3, 4, true, 0.5, {60, 105}, {38, 58}, 21},
    [SWEEPER] = {1, 1, false, 0.75, {90, 190}, {55, 90}, 25},
    [CORNER] = {1, 1, false, 0.7, {75, 125}, {26, 40}, 23},
    [DOUBLE_APEX] = {2, 2, false, 0.7, {60, 95}, {28, 60}, 24},
    [CHICANE] = {2, 2, true, 0.5, {50, 75}, {26, 34}, 20},
    [KINK] = {1, 1, false, 0.5, {25, 50}, {70, 110}, 22},
};

static const enum feature on_every_lap[] = {HAIRPIN, ESSES, SWEEPER, SWEEPER};
static const enum feature extras[] = {HAIRPIN, SWEEPER, CORNER, CORNER, DOUBLE_APEX, CHICANE, KINK};

struct bend {
    double straight; /* metres before the arc */
    struct range straight_limits;
    double angle; /* positive to the right */
    double radius, width;
};

/* It starts at the origin, heading east along the main straight, and runs clockwise. */
struct lap {
    struct bend bends[MAX_BENDS];
    int count;
};

struct position {
    vec2 at, way;
};

static const struct position origin = {{0, 0}, {1, 0}};

static double draw(struct rng *rng, struct range range)
{
    return rng_between(rng, range.low, range.high);
}

static bool is_within(double value, struct range range)
{
    return value >= range.low && value <= range.high;
}

static void add_feature(struct lap *lap, enum feature feature, struct rng *rng)
{
    const struct feature_shape *shape = &shapes[feature];
    const int bends = shape->min_bends + rng_below(rng, shape->max_bends - shape->min_bends + 1);
    double side = rng_chance(rng, shape->right_chance) ? 1 : -1;
    for (int i = 0; i < bends; i++) {
        struct bend *bend = &lap->bends[lap->count];
        bend->straight_limits = lap->count == 0      ? main_straight_m
                                : i > 0              ? within_feature_m
                                : feature == HAIRPIN ? braking_m
                                                     : link_m;
        bend->straight = real_lerp(bend->straight_limits.low, bend->straight_limits.high,
                                   draw(rng, first_straight_fraction));
        bend->angle = side * draw(rng, shape->degrees) * TRIG_DEGREE;
        bend->radius = draw(rng, shape->radius_m);
        bend->width = shape->width_m;
        side = shape->alternates ? -side : side;
        lap->count++;
    }
}

static void draw_lap(struct lap *lap, struct rng *rng)
{
    int features[MAX_FEATURES];
    const int always = COUNT_OF(on_every_lap);
    const int count = MIN_FEATURES + rng_below(rng, MAX_FEATURES - MIN_FEATURES + 1);
    for (int i = 0; i < count; i++)
        features[i] =
            (int)(i < always ? on_every_lap[i] : extras[rng_below(rng, COUNT_OF(extras))]);
    rng_shuffle(rng, features, count);
    lap->count = 0;
    for (int i = 0; i < count; i++)
        add_feature(lap, (enum feature)features[i], rng);
}

/* Opens the bends to one side and tightens those to the other, until they add up to `turn`. */
static bool close_angles(struct lap *lap, double turn)
{
    double missing = turn;
    double total = 0;
    for (int i = 0; i < lap->count; i++) {
        missing -= lap->bends[i].angle;
        total += fabs(lap->bends[i].angle);
    }
    for (int i = 0; i < lap->count; i++)
        lap->bends[i].angle += fabs(lap->bends[i].angle) * missing / total;
    return fabs(missing) <= MAX_ANGLE_STRETCH * total;
}

static double bend_length(const struct bend *bend)
{
    return bend->straight + fabs(bend->angle) * bend->radius;
}

static double lap_length(const struct lap *lap)
{
    double length = 0;
    for (int i = 0; i < lap->count; i++)
        length += bend_length(&lap->bends[i]);
    return length;
}

/* Where the road is, that far from the start of the bend's straight. */
static struct position follow_bend(struct position start, const struct bend *bend, double distance)
{
    const double radius = bend->angle > 0 ? bend->radius : -bend->radius;
    const vec2 turn = trig_direction(real_max(distance - bend->straight, 0) / radius);
    const vec2 way = vec_step(vec_scale(start.way, turn.x), vec_right(start.way), turn.y);
    const vec2 entry = vec_step(start.at, start.way, real_min(distance, bend->straight));
    return (struct position){vec_step(entry, vec_right(vec_sub(start.way, way)), radius), way};
}

/* Ends the lap where it began, by the least squares of the changes to its straights. Each gives in
 * proportion to its range. */
static bool close_straights(struct lap *lap)
{
    vec2 ways[MAX_BENDS];
    vec2 by_x = vec(0, 0); /* how far a pull to the east moves the end, and one to the south */
    vec2 by_y = vec(0, 0);
    struct position end = origin;
    for (int i = 0; i < lap->count; i++) {
        const struct bend *bend = &lap->bends[i];
        ways[i] = vec_scale(end.way, bend->straight_limits.high - bend->straight_limits.low);
        by_x = vec_step(by_x, end.way, ways[i].x);
        by_y = vec_step(by_y, end.way, ways[i].y);
        end = follow_bend(end, bend, bend_length(bend));
    }
    const vec2 pull =
        vec_scale(vec(vec_cross(by_y, end.at), vec_cross(end.at, by_x)), 1 / vec_cross(by_x, by_y));
    for (int i = 0; i < lap->count; i++) {
        struct bend *bend = &lap->bends[i];
        bend->straight += vec_dot(ways[i], pull);
        if (!is_within(bend->straight, bend->straight_limits))
            return false;
    }
    return true;
}

/* Evenly spaced, from the finish. A straight has the width of the bend that it leads to. */
static void add_nodes(const struct lap *lap, struct track_source *source)
{
    const double length = lap_length(lap);
    const int count = int_round(length / NODE_GAP_M);
    struct position start = origin;
    int index = 0;
    double distance = FINISH_FRACTION * lap->bends[0].straight;
    for (int i = 0; i < count; i++) {
        while (distance > bend_length(&lap->bends[index])) {
            const struct bend *passed = &lap->bends[index];
            start = follow_bend(start, passed, bend_length(passed));
            distance -= bend_length(passed);
            index = (index + 1) % lap->count;
        }
        const struct bend *bend = &lap->bends[index];
        *LIST_PUSH(source->nodes, source->node_count) = (struct source_node){
            .at = follow_bend(start, bend, distance).at,
            .width = index == 0 && distance < bend->straight ? MAIN_STRAIGHT_WIDTH_M : bend->width};
        distance += length / count;
    }
}

/* Neither long and thin, nor one round loop about an empty infield. */
static bool is_compact(const struct track_source *source)
{
    const double length = NODE_GAP_M * source->node_count;
    double area = 0;
    struct box bounds = box_around(source->nodes[0].at, 0);
    for (int i = 0; i < source->node_count; i++) {
        const vec2 at = source->nodes[i].at;
        bounds = box_include(bounds, at);
        area += vec_cross(at, source->nodes[(i + 1) % source->node_count].at) / 2;
    }
    const vec2 size = vec_sub(bounds.max, bounds.min);
    return size.x >= MIN_ASPECT * size.y && vec_length(size) <= MAX_DIAGONAL_FRACTION * length &&
           area <= MAX_AREA_FRACTION * length * length;
}

static const struct source_node *node_at(const struct track_source *source, int index)
{
    return &source->nodes[int_wrap(index, source->node_count)];
}

static vec2 way_after(const struct track_source *source, int index)
{
    return vec_unit(vec_sub(node_at(source, index + 1)->at, node_at(source, index)->at));
}

/* How many nodes lie between a node and the middle of the piece after another, the shorter way. */
static double nodes_from(const struct track_source *source, int piece, int node)
{
    const double gap = fabs(node - (piece + 0.5));
    return real_min(gap, source->node_count - gap);
}

/* Finds two pieces that cross nearly square, with space for ramps between them. */
static bool find_crossing(const struct track_source *source, int pieces[2])
{
    for (int i = 0; i < source->node_count; i++) {
        for (int j = i + 1; j < source->node_count; j++) {
            pieces[0] = i;
            pieces[1] = j;
            if (nodes_from(source, i, j) > 2 * RAMP_NODES + 1 &&
                segment_cross((struct segment){node_at(source, i)->at, node_at(source, i + 1)->at},
                              (struct segment){node_at(source, j)->at, node_at(source, j + 1)->at},
                              NULL))
                return fabs(vec_cross(way_after(source, i), way_after(source, j))) >
                       LEAST_CROSSING_SINE;
        }
    }
    return false;
}

static bool is_at_crossing(const struct track_source *source, const int *pieces, int node)
{
    return pieces && real_min(nodes_from(source, pieces[0], node),
                              nodes_from(source, pieces[1], node)) < BRIDGE_NODES;
}

/* But for where those two pieces cross, if they are given. */
static bool keeps_clear_of_itself(const struct track_source *source, const int *pieces)
{
    const int count = source->node_count;
    for (int i = 0; i < count; i++) {
        const struct source_node *node = &source->nodes[i];
        for (int ahead = NEIGHBOUR_NODES; ahead <= count / 2; ahead++) {
            const struct source_node *other = &source->nodes[(i + ahead) % count];
            if (vec_distance(node->at, other->at) <
                    (node->width + other->width) / 2 + CLEARANCE_M &&
                !(is_at_crossing(source, pieces, i) &&
                  is_at_crossing(source, pieces, (i + ahead) % count)))
                return false;
        }
    }
    return true;
}

/* With `pieces` it draws a figure of eight, and says where it crosses. */
static bool draw_road(struct track_source *source, int *pieces, struct rng *rng)
{
    struct lap lap;
    draw_lap(&lap, rng);
    if (!close_angles(&lap, pieces ? 0 : TRIG_TURN) || !close_straights(&lap) ||
        !is_within(lap_length(&lap), lap_m))
        return false;
    add_nodes(&lap, source);
    return is_compact(source) && (!pieces || find_crossing(source, pieces)) &&
           keeps_clear_of_itself(source, pieces);
}

static void blur_widths(struct track_source *source)
{
    struct source_node *nodes = source->nodes;
    const int count = source->node_count;
    const double first = nodes[0].width;
    double before = nodes[count - 1].width;
    for (int i = 0; i < count; i++) {
        const double own = nodes[i].width;
        nodes[i].width = (before + own + (i + 1 < count ? nodes[i + 1].width : first)) / 3;
        before = own;
    }
}

/* A hazard is a choice and never a trap: it keeps away from the grid and from tight corners,
 * whichever way the road is driven, and leaves a clear way past. */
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

/* To a tenth of a metre, which reads well in a track file. */
static vec2 round_point(vec2 at)
{
    return vec(int_round(10 * at.x) / 10.0, int_round(10 * at.y) / 10.0);
}

/* `along` counts nodes, and `across` half widths to the right. */
static vec2 road_point(const struct track_source *source, double along, double across)
{
    const int index = int_floor(along);
    const struct source_node *node = node_at(source, index);
    const vec2 centre = vec_lerp(node->at, node_at(source, index + 1)->at, along - index);
    return round_point(
        vec_step(centre, vec_right(way_after(source, index)), across * node->width / 2));
}

static bool is_calm(const struct track_source *source, const struct hazard *hazard, int site)
{
    for (int i = site - hazard->calm_range; i <= site + hazard->calm_range; i++)
        if (fabs(vec_cross(way_after(source, i - 1), way_after(source, i))) > hazard->max_turn ||
            node_at(source, i)->bridge)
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

/* Also picks the landscape, which says what hazard belongs there. The nodes must be evenly spaced.
 */
static void add_hazards(struct track_source *source, struct rng *rng)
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

/* Mirrors the road or not, each way, and rounds it to what reads well in a file. */
static void finish_nodes(struct track_source *source, struct rng *rng)
{
    const double across = rng_chance(rng, 0.5) ? 1 : -1;
    const double down = rng_chance(rng, 0.5) ? 1 : -1;
    const double extra_width = draw(rng, extra_width_m);
    const vec2 finish = source->nodes[0].at;
    for (int pass = 0; pass < WIDTH_BLUR_PASSES; pass++)
        blur_widths(source);
    for (int i = 0; i < source->node_count; i++) {
        struct source_node *node = &source->nodes[i];
        const vec2 at = vec_sub(node->at, finish);
        node->at = round_point(vec(across * at.x, down * at.y));
        node->width = int_round(2 * (node->width + extra_width)) / 2.0;
    }
}

/* Lays the road on new hills, with one piece raised over the other. False if it is too steep. */
static bool draw_heights(struct track_source *source, const int pieces[2], struct rng *rng)
{
    source->hills = 1 + rng_below(rng, SOURCE_HILLS);
    const int upper = pieces[rng_below(rng, 2)];
    struct ground ground = ground_make(source->hills, vec(0, 0), 0);
    const double middle = ground_height(&ground, source->nodes[upper].at);
    for (int i = 0; i < source->node_count; i++) {
        const double above = nodes_from(source, upper, i);
        const double below = nodes_from(source, pieces[0] + pieces[1] - upper, i);
        const double ramp =
            real_clamp((real_min(above, below) - BRIDGE_NODES) / (RAMP_NODES - BRIDGE_NODES), 0, 1);
        const double height =
            real_lerp(middle + (above < below ? 0.5 : -0.5) * BRIDGE_HEIGHT_M,
                      ground_height(&ground, source->nodes[i].at), ramp * ramp * (3 - 2 * ramp));
        source->nodes[i].height = int_round(10 * height) / 10.0;
        source->nodes[i].bridge = above < BRIDGE_NODES - 1;
    }
    ground_free(&ground);
    for (int i = 0; i < source->node_count; i++)
        if (fabs(node_at(source, i + 1)->height - node_at(source, i)->height) >
            STEEPEST_SLOPE * NODE_GAP_M)
            return false;
    return true;
}

struct track_source circuit_generate(uint64_t seed, bool eight)
{
    struct rng rng = rng_make(seed, eight ? EIGHT_SALT : CIRCUIT_SALT);
    int *pieces = eight ? (int[2]){0} : NULL;
    struct track_source source = {0};
    while (!draw_road(&source, pieces, &rng))
        source_free(&source);
    source.kind = TRACK_CIRCUIT;
    source.runoff = int_round(draw(&rng, runoff_m));
    finish_nodes(&source, &rng);
    while (eight && !draw_heights(&source, pieces, &rng))
        continue;
    add_hazards(&source, &rng);
    return source;
}
