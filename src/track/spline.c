#include "driftty/track/spline.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"

#define SAME_NODE_M 0.01
#define SHORTEST_LAP_M 60.0
/* The curve is first flattened into evenly spaced points, and samples are picked from those. */
#define POINT_SPACING_M 0.5
#define STEP_RAD (5 * TRIG_DEGREE)
#define MPS_PER_KMH (1 / 3.6)

/* A direction is taken over this many points each way, which smooths over nodes drawn
 * unsteadily. */
enum { DIRECTION_POINTS = 4, FEWEST_NODES = 3 };

/* A point on the curve, `fraction` of the way along a piece, which runs from one node to the next.
 */
struct curve_point {
    vec2 at;
    double distance;
    int piece;
    double fraction;
};

struct curve {
    const struct track_source *source;
    int *nodes; /* indexes of those that do not repeat the one before */
    int node_count;
    struct curve_point *points;
    int point_count;
    double length;
};

static const struct source_node *node_at(const struct curve *curve, int index)
{
    return &curve->source->nodes[curve->nodes[int_wrap(index, curve->node_count)]];
}

static double chord_after(const struct curve *curve, int index)
{
    return vec_distance(node_at(curve, index)->at, node_at(curve, index + 1)->at);
}

static void pick_nodes(struct curve *curve)
{
    for (int i = 0; i < curve->source->node_count; i++)
        if (i == 0 ||
            vec_distance(curve->source->nodes[i].at, node_at(curve, -1)->at) > SAME_NODE_M)
            *LIST_PUSH(curve->nodes, curve->node_count) = i;
    while (curve->node_count > 1 && chord_after(curve, -1) <= SAME_NODE_M)
        curve->node_count--;
}

/* Per unit of the spline's parameter, which advances by the square root of each chord. */
static vec2 velocity_at(const struct curve *curve, int index)
{
    const vec2 in = vec_sub(node_at(curve, index)->at, node_at(curve, index - 1)->at);
    const vec2 out = vec_sub(node_at(curve, index + 1)->at, node_at(curve, index)->at);
    const double before = sqrt(vec_length(in));
    const double after = sqrt(vec_length(out));
    return vec_lerp(vec_scale(in, 1 / before), vec_scale(out, 1 / after),
                    before / (before + after));
}

static vec2 bezier(const vec2 controls[4], double fraction)
{
    const vec2 a = vec_lerp(controls[0], controls[1], fraction);
    const vec2 b = vec_lerp(controls[1], controls[2], fraction);
    const vec2 c = vec_lerp(controls[2], controls[3], fraction);
    return vec_lerp(vec_lerp(a, b, fraction), vec_lerp(b, c, fraction), fraction);
}

/* Both ends of each piece get a point, so that two neighbours of different pieces are never
 * apart. */
static void flatten_piece(struct curve *curve, int piece)
{
    const vec2 from = node_at(curve, piece)->at;
    const vec2 to = node_at(curve, piece + 1)->at;
    const double chord = vec_distance(from, to);
    const double third = sqrt(chord) / 3;
    const vec2 controls[] = {from, vec_step(from, velocity_at(curve, piece), third),
                             vec_step(to, velocity_at(curve, piece + 1), -third), to};
    const int steps = 1 + int_floor(chord / POINT_SPACING_M);
    for (int i = 0; i <= steps; i++) {
        const vec2 at = bezier(controls, (double)i / steps);
        if (curve->point_count > 0)
            curve->length += vec_distance(curve->points[curve->point_count - 1].at, at);
        *LIST_PUSH(curve->points, curve->point_count) =
            (struct curve_point){at, curve->length, piece, (double)i / steps};
    }
}

static void space_points_evenly(struct curve *curve)
{
    const int count = int_max(1, int_round(curve->length / POINT_SPACING_M));
    struct curve_point *even = MEMORY_NEW(struct curve_point, count);
    const struct curve_point *old = curve->points;
    for (int i = 0; i < count; i++) {
        const double distance = curve->length * i / count;
        while (old[1].distance <= distance || old[1].piece != old->piece)
            old++;
        const double part = (distance - old->distance) / (old[1].distance - old->distance);
        even[i] = (struct curve_point){vec_lerp(old->at, old[1].at, part), distance, old->piece,
                                       real_lerp(old->fraction, old[1].fraction, part)};
    }
    free(curve->points);
    curve->points = even;
    curve->point_count = count;
}

static bool flatten(struct curve *curve, struct track_faults *faults)
{
    const struct track_source *source = curve->source;
    const vec2 start = source->node_count ? source->nodes[0].at : vec(0, 0);
    if (curve->node_count < FEWEST_NODES) {
        fault_add(faults, source->line, start,
                  "a road needs at least %d nodes in different places, and has %d", FEWEST_NODES,
                  curve->node_count);
        return false;
    }
    /* The chords are shorter than the curve, and refuse a huge one before it takes any memory. */
    double chords = 0;
    for (int i = 0; i < curve->node_count; i++)
        chords += chord_after(curve, i);
    if (!source_validate_lap(source, chords, faults))
        return false;
    for (int i = 0; i < curve->node_count; i++)
        flatten_piece(curve, i);
    if (curve->length < SHORTEST_LAP_M)
        return fault_add(faults, source->line, start,
                         "the lap is only %.0f m long; move the nodes further apart",
                         curve->length);
    space_points_evenly(curve);
    return source_validate_lap(source, curve->length, faults);
}

static vec2 direction_at(const struct curve *curve, int point)
{
    return vec_unit(
        vec_sub(curve->points[int_wrap(point + DIRECTION_POINTS, curve->point_count)].at,
                curve->points[int_wrap(point - DIRECTION_POINTS, curve->point_count)].at));
}

/* A speed blends into the next node's, or else holds for the nearer half of the way there. */
static double speed_between(double from, double to, double fraction)
{
    if (from > 0 && to > 0)
        return real_lerp(from, to, fraction);
    return fraction < 0.5 ? from : to;
}

/* The harmonic mean of the slopes on both sides keeps the road between its nodes' heights. */
static double slope_at(const struct curve *curve, int index)
{
    const double height = node_at(curve, index)->height;
    const double in = (height - node_at(curve, index - 1)->height) / chord_after(curve, index - 1);
    const double out = (node_at(curve, index + 1)->height - height) / chord_after(curve, index);
    return in * out > 0 ? 2 * in * out / (in + out) : 0;
}

static double height_of(const struct curve *curve, const struct curve_point *point)
{
    const double third = chord_after(curve, point->piece) / 3;
    const double from = node_at(curve, point->piece)->height;
    const double to = node_at(curve, point->piece + 1)->height;
    const vec2 controls[] = {{0, from},
                             {0, from + third * slope_at(curve, point->piece)},
                             {0, to - third * slope_at(curve, point->piece + 1)},
                             {0, to}};
    return bezier(controls, point->fraction).y;
}

static struct spline_sample sample_of(const struct curve *curve, const struct curve_point *point)
{
    const struct source_node *from = node_at(curve, point->piece);
    const struct source_node *to = node_at(curve, point->piece + 1);
    const double eased = point->fraction * point->fraction * (3 - 2 * point->fraction);
    return (struct spline_sample){
        .at = point->at,
        .half_width = real_lerp(from->width, to->width, eased) / 2,
        .speed = speed_between(from->speed_kmh, to->speed_kmh, point->fraction) * MPS_PER_KMH,
        .distance = point->distance,
        .node = (int)((point->fraction < 0.5 ? from : to) - curve->source->nodes),
        .height = height_of(curve, point),
        .deck = from->bridge,
    };
}

static void pick_samples(struct spline *spline, const struct curve *curve)
{
    const int most_points = int_round(SPLINE_STEP_M / POINT_SPACING_M);
    const double straight_cosine = trig_cos(STEP_RAD);
    vec2 direction = direction_at(curve, 0);
    int node = 0;
    for (int i = 0, last = -most_points; i < curve->point_count; i++) {
        const vec2 here = direction_at(curve, i);
        if (i - last >= most_points || vec_dot(direction, here) < straight_cosine) {
            spline->turned += trig_between(direction, here);
            struct spline_sample *sample = LIST_PUSH(spline->samples, spline->count);
            *sample = sample_of(curve, &curve->points[i]);
            sample->direction = direction = here;
            sample->turned = spline->turned;
            last = i;
        }
        while (node <= curve->nodes[curve->points[i].piece])
            spline->node_samples[node++] = spline->count - 1;
    }
    while (node < curve->source->node_count)
        spline->node_samples[node++] = spline->count - 1;
    spline->turned += trig_between(direction, direction_at(curve, 0));
}

static void measure_samples(struct spline *spline)
{
    struct box *boxes = MEMORY_NEW(struct box, spline->count);
    for (int i = 0; i < spline->count; i++) {
        boxes[i] = segment_bounds(spline_piece(spline, i));
        spline->widest = real_max(spline->widest, spline->samples[i].half_width);
        spline->samples[i].slope =
            (spline_at(spline, i + 1)->height - spline_at(spline, i - 1)->height) /
            spline_gap(spline, i - 1, i + 1);
    }
    spatial_grid_build(&spline->index, boxes, spline->count);
}

bool spline_build(struct spline *spline, const struct track_source *source,
                  struct track_faults *faults)
{
    *spline = (struct spline){0};
    struct curve curve = {.source = source};
    pick_nodes(&curve);
    const bool flattened = flatten(&curve, faults);
    if (flattened) {
        spline->length = curve.length;
        spline->node_samples = MEMORY_NEW(int, source->node_count);
        pick_samples(spline, &curve);
        measure_samples(spline);
    }
    free(curve.nodes);
    free(curve.points);
    return flattened;
}

void spline_free(struct spline *spline)
{
    free(spline->samples);
    free(spline->node_samples);
    spatial_grid_free(&spline->index);
    *spline = (struct spline){0};
}

double spline_gap(const struct spline *spline, int from, int to)
{
    const double gap = spline_at(spline, to)->distance - spline_at(spline, from)->distance;
    return gap < 0 ? gap + spline->length : gap;
}

double spline_apart(const struct spline *spline, int a, int b)
{
    const double gap = fabs(spline_at(spline, a)->distance - spline_at(spline, b)->distance);
    return real_min(gap, spline->length - gap);
}
