/* Finds where a circuit's barriers are, and then puts gates between them.
 *
 * Barriers keep the run-off's distance from the asphalt, with two exceptions. Where two stretches
 * come close, as the legs of a hairpin do, they share the ground between them and a barrier
 * separates them. Where a corner is so tight that the inner barrier would fold over itself, the
 * fold is trimmed to one point. */
#include "track/build.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"

/* Two samples are on different stretches when the road has turned this far between them, or has
 * run for this many times the sum of their reaches. */
#define HAIRPIN_RAD (135 * TRIG_DEGREE)
#define STRETCH_EXTENTS 2.5
#define DIVIDER_M 1.0
#define DECK_RUNOFF_M 3.0
#define SMALLEST_INFIELD_M2 0.1
/* Metres of run-off gained or lost for each metre of road, so that a barrier has no steps. */
#define TAPER 0.4

#define BRIDGE_ADVICE "make one 8 m higher across the whole road"

enum { CROSSING_SEARCH_SAMPLES = 256, TRIM_ROUNDS = 16 };

#define CORNER_RADIUS_M 150.0
#define CLOSEST_GATES_M 0.1
#define ROUNDING_M 1e-6

/* How far from its own sample the centre line may cross a gate that fans out. */
enum { FAN_SAMPLES = 96 };

enum side { SIDE_LEFT, SIDE_RIGHT, SIDES };

/* One side of the road at one sample. */
struct barrier_point {
    vec2 at;       /* on the barrier */
    double extent; /* from the centre line, before trimming */
    bool joined;   /* to the next point, in a trimmed fold */
};

static const double side_signs[SIDES] = {-1, 1};

struct builder {
    const struct spline *spline;
    const struct track_source *source;
    struct track_faults *faults;
    struct barrier_point *points[SIDES];
    int *sample_gates; /* the last gate up to each sample */
};

static vec2 outward(const struct spline_sample *sample, enum side side)
{
    return vec_scale(vec_right(sample->direction), side_signs[side]);
}

static bool different_stretches(const struct builder *builder, int a, int b)
{
    const struct spline *spline = builder->spline;
    const struct spline_sample *first = &spline->samples[int_min(a, b)];
    const struct spline_sample *second = &spline->samples[int_max(a, b)];
    double turned = second->turned - first->turned;
    if (second->distance - first->distance > spline->length / 2)
        turned -= spline->turned;
    const double reaches = first->half_width + second->half_width + 2 * builder->source->runoff;
    return fabs(turned) > HAIRPIN_RAD || spline_apart(spline, a, b) > STRETCH_EXTENTS * reaches;
}

/* Moves a sample's barriers in, to halfway between its asphalt and the other stretch's. */
static void divide_ground(const struct builder *builder, int index, int other_index)
{
    const struct spline_sample *sample = &builder->spline->samples[index];
    const struct spline_sample *other = &builder->spline->samples[other_index];
    const vec2 across = vec_sub(other->at, sample->at);
    const double wider = other->half_width - sample->half_width;
    for (enum side side = SIDE_LEFT; side < SIDES; side++) {
        const double facing = vec_dot(outward(sample, side), across) + wider;
        if (facing <= 0)
            continue;
        const double halfway = (vec_dot(across, across) - wider * wider) / (2 * facing);
        double *extent = &builder->points[side][index].extent;
        *extent = real_clamp(halfway - DIVIDER_M / 2, sample->half_width, *extent);
    }
}

/* Sets a sample's barrier distances. Returns a sample from elsewhere on the lap whose asphalt meets
 * this one's, or -1. */
static int set_extent(const struct builder *builder, int index)
{
    const struct spline *spline = builder->spline;
    const struct spline_sample *sample = &spline->samples[index];
    const double runoff = builder->source->runoff;
    const double extent =
        sample->half_width + (sample->deck ? real_min(runoff, DECK_RUNOFF_M) : runoff);
    const double range = extent + runoff + spline->widest + DIVIDER_M;
    builder->points[SIDE_LEFT][index].extent = builder->points[SIDE_RIGHT][index].extent = extent;
    FOR_EACH_NEAR (i, &spline->index, box_around(sample->at, range)) {
        if (bridges_keep_apart(spline, index, i))
            continue;
        const double width = sample->half_width + spline->samples[i].half_width;
        const bool one_corner = spline_apart(spline, index, i) <= CORNER_WIDTHS * width &&
                                levels_meet(sample->level, spline->samples[i].level);
        if (!one_corner && vec_distance(sample->at, spline->samples[i].at) < width)
            return i;
        if (different_stretches(builder, index, i))
            divide_ground(builder, index, i);
    }
    return -1;
}

static bool meets_itself(const struct builder *builder, int a, int b, const char *how,
                         const char *advice)
{
    const struct spline_sample *first = spline_at(builder->spline, a);
    const struct spline_sample *second = spline_at(builder->spline, b);
    const vec2 at = vec_lerp(first->at, second->at, 0.5);
    return fault_add(builder->faults, builder->source->nodes[first->node].line, at,
                     "the road %s itself near %d %d, by nodes %d and %d; %s", how, int_round(at.x),
                     int_round(at.y), first->node + 1, second->node + 1, advice);
}

static bool never_crosses(const struct builder *builder, int from, int to)
{
    const struct spline *spline = builder->spline;
    for (int index = from; index < to; index++) {
        const struct segment piece = spline_piece(spline, index);
        FOR_EACH_NEAR (i, &spline->index, segment_bounds(piece)) {
            const int ahead = int_wrap(i - index, spline->count);
            const struct segment other = spline_piece(spline, i);
            /* The second test rules out what rounding makes of two pieces of one straight. */
            if (ahead > 1 && ahead < spline->count - 1 && segment_cross(piece, other, NULL) &&
                different_stretches(builder, int_wrap(index, spline->count), i) &&
                !bridges_keep_apart(spline, index, i))
                return meets_itself(builder, index, i, "crosses", "for a bridge, " BRIDGE_ADVICE);
        }
    }
    return true;
}

/* Stops at the first overlap: until then the samples cannot crowd, which keeps the work linear. */
static bool keep_apart(const struct builder *builder)
{
    for (int i = 0; i < builder->spline->count; i++) {
        const int other = set_extent(builder, i);
        if (other >= 0)
            return never_crosses(builder, i, i + CROSSING_SEARCH_SAMPLES) &&
                   meets_itself(builder, i, other, "overlaps",
                                "move them apart, narrow the road or " BRIDGE_ADVICE);
    }
    return never_crosses(builder, 0, builder->spline->count);
}

static void taper_toward(const struct spline *spline, struct barrier_point *points, int step)
{
    double runoff = INFINITY;
    /* Twice round, to carry a narrowing over the finish. */
    for (int count = 0; count < 2 * spline->count; count++) {
        const int i = int_wrap(count * step, spline->count);
        const double half_width = spline->samples[i].half_width;
        runoff = real_min(runoff, points[i].extent - half_width);
        points[i].extent = half_width + runoff;
        runoff += TAPER * spline_apart(spline, i, int_wrap(i + step, spline->count));
    }
}

static struct segment barrier_piece(const struct spline *spline, const struct barrier_point *points,
                                    int index)
{
    return (struct segment){points[int_wrap(index, spline->count)].at,
                            points[int_wrap(index + 1, spline->count)].at};
}

/* Whether the lines from the centre out to two barrier points cross, or the barrier that comes to
 * the first crosses the barrier that leaves the second. */
static bool folded(const struct spline *spline, const struct barrier_point *points, int from,
                   int to)
{
    const struct segment coming = barrier_piece(spline, points, from - 1);
    const struct segment leaving = barrier_piece(spline, points, to);
    return segment_cuts((struct segment){spline_at(spline, from)->at, coming.b},
                        (struct segment){spline_at(spline, to)->at, leaving.a}) ||
           segment_cuts(coming, leaving);
}

static void find_folds(const struct builder *builder, struct barrier_point *points)
{
    const struct spline *spline = builder->spline;
    const double range = 2 * real_max(CORNER_WIDTHS * spline->widest,
                                      STRETCH_EXTENTS * (spline->widest + builder->source->runoff));
    int joined_to = 0;
    for (int i = 0; i < spline->count; i++) {
        joined_to = int_max(joined_to, i);
        for (int j = joined_to + 1; j < i + spline->count / 2 && spline_gap(spline, i, j) < range;
             j++)
            if (levels_meet(spline->samples[i].level, spline_at(spline, j)->level) &&
                folded(spline, points, i, j))
                while (joined_to < j)
                    points[joined_to++ % spline->count].joined = true;
    }
}

static void trim_folds(const struct spline *spline, struct barrier_point *points)
{
    const int count = spline->count;
    for (int first = 0; first < count; first++) {
        if (!points[first].joined || points[int_wrap(first - 1, count)].joined)
            continue;
        int last = first;
        while (points[last % count].joined)
            last++;
        const vec2 tip = vec_lerp(points[first].at, points[last % count].at, 0.5);
        for (int i = first; i <= last; i++)
            points[i % count].at = tip;
    }
}

static void position_barrier(const struct builder *builder, enum side side)
{
    const struct spline *spline = builder->spline;
    struct barrier_point *points = builder->points[side];
    taper_toward(spline, points, 1);
    taper_toward(spline, points, -1);
    for (int i = 0; i < spline->count; i++)
        points[i].at =
            vec_step(spline->samples[i].at, outward(&spline->samples[i], side), points[i].extent);
    find_folds(builder, points);
    trim_folds(spline, points);
}

/* Whether that side's barrier goes forwards between the gates of a sample and the next. */
static bool advances(const struct builder *builder, enum side side, int index)
{
    const struct segment left = barrier_piece(builder->spline, builder->points[SIDE_LEFT], index);
    const struct segment right = barrier_piece(builder->spline, builder->points[SIDE_RIGHT], index);
    const vec2 step = side == SIDE_LEFT ? vec_sub(left.b, left.a) : vec_sub(right.b, right.a);
    return vec_cross(step, vec_sub(right.a, left.a)) > 0 &&
           vec_cross(step, vec_sub(right.b, left.b)) > 0;
}

/* Where the width changes in a corner, or trimming has swung the gates round, a barrier can slip
 * backwards without crossing anything. That is a fold too. True when there was none. */
static bool trim_reversals(const struct builder *builder)
{
    bool done = true;
    for (enum side side = SIDE_LEFT; side < SIDES; side++) {
        struct barrier_point *points = builder->points[side];
        for (int i = 0; i < builder->spline->count; i++) {
            if (!points[i].joined && !advances(builder, side, i)) {
                points[i].joined = true;
                done = false;
            }
        }
        trim_folds(builder->spline, points);
    }
    return done;
}

/* In a loop narrower than the road, the inner barrier shrinks to nothing or turns inside out. The
 * area says nothing of a road that crosses itself. */
static bool has_infield(const struct builder *builder, enum side side)
{
    double area = 0;
    for (int i = 0; i < builder->spline->count; i++) {
        if (builder->spline->samples[i].level.under)
            return true;
        const struct segment piece = barrier_piece(builder->spline, builder->points[side], i);
        area += vec_cross(piece.a, piece.b) / 2;
    }
    return (builder->spline->turned > 0 ? area : -area) >= SMALLEST_INFIELD_M2 ||
           fault_add(builder->faults, builder->source->line, builder->spline->samples[0].at,
                     "the road leaves no ground inside the loop; enlarge it, or narrow the road or "
                     "its run-off");
}

/* Fills in a barrier point for each sample on each side. Fails when the road meets itself. */
static bool build_barriers(const struct builder *builder)
{
    if (!keep_apart(builder))
        return false;
    position_barrier(builder, SIDE_LEFT);
    position_barrier(builder, SIDE_RIGHT);
    for (int round = 0; round < TRIM_ROUNDS && !trim_reversals(builder); round++)
        continue;
    return has_infield(builder, SIDE_LEFT) && has_infield(builder, SIDE_RIGHT);
}

static bool in_fold(const struct builder *builder, int sample)
{
    const int before = int_wrap(sample - 1, builder->spline->count);
    return builder->points[SIDE_LEFT][sample].joined || builder->points[SIDE_LEFT][before].joined ||
           builder->points[SIDE_RIGHT][sample].joined || builder->points[SIDE_RIGHT][before].joined;
}

static double past(const struct gate *gate, vec2 point)
{
    return vec_cross(vec_sub(point, gate->left), vec_unit(vec_sub(gate->right, gate->left)));
}

static bool goes_through(const struct gate *gate, vec2 direction)
{
    return vec_cross(direction, vec_sub(gate->right, gate->left)) > 0;
}

static void centre_between(struct gate *gate, const struct spline_sample *from,
                           const struct spline_sample *to, double fraction)
{
    gate->centre = vec_lerp(from->at, to->at, fraction);
    gate->direction = vec_unit(vec_lerp(from->direction, to->direction, fraction));
    gate->half_width = real_lerp(from->half_width, to->half_width, fraction);
    gate->speed = fraction < 0.5 ? from->speed : to->speed;
    gate->height = real_lerp(from->height, to->height, fraction);
    gate->slope = real_lerp(from->slope, to->slope, fraction);
    gate->deck = from->deck;
    gate->level = from->level;
}

/* A gate that fans out is not square to the road, so the centre line meets it some way off. */
static bool find_centre(const struct spline *spline, int sample, struct gate *gate)
{
    const int step = past(gate, spline_at(spline, sample)->at) < 0 ? 1 : -1;
    for (int i = sample; abs(i - sample) < FAN_SAMPLES; i += step) {
        const struct spline_sample *from = spline_at(spline, i);
        const struct spline_sample *to = spline_at(spline, i + step);
        const double before = past(gate, from->at);
        const double after = past(gate, to->at);
        if ((before < 0) != (after < 0)) {
            centre_between(gate, from, to, before / (before - after));
            const double fraction =
                segment_fraction((struct segment){gate->left, gate->right}, gate->centre);
            return fraction > 0 && fraction < 1;
        }
    }
    return false;
}

/* The furthest point from the centre toward that end that is on the asphalt of a sample nearby. */
static vec2 find_edge(const struct spline *spline, int sample, const struct gate *gate,
                      enum side side)
{
    const vec2 end = side == SIDE_LEFT ? gate->left : gate->right;
    const vec2 way = vec_unit(vec_sub(end, gate->centre));
    const double length = vec_distance(end, gate->centre);
    double extent = gate->half_width;
    for (int i = sample - FAN_SAMPLES; i <= sample + FAN_SAMPLES; i++) {
        const struct spline_sample *near = spline_at(spline, i);
        const vec2 from = vec_sub(gate->centre, near->at);
        const double rate = side_signs[side] * vec_cross(near->direction, way);
        if (rate <= 0)
            continue;
        const double offset = side_signs[side] * vec_cross(near->direction, from);
        const double leaves = real_min((near->half_width - offset) / rate, length);
        const vec2 there = vec_step(from, way, leaves);
        if (fabs(vec_dot(there, near->direction)) <= SPLINE_STEP_M / 2 &&
            vec_length(there) <= near->half_width + SPLINE_STEP_M / 2)
            extent = real_max(extent, leaves);
    }
    return extent < length - ROUNDING_M ? vec_step(gate->centre, way, extent) : end;
}

static bool make_gate(const struct builder *builder, int index, struct gate *gate)
{
    const struct spline_sample *sample = &builder->spline->samples[index];
    *gate = (struct gate){.left = builder->points[SIDE_LEFT][index].at,
                          .right = builder->points[SIDE_RIGHT][index].at};
    if (!in_fold(builder, index)) {
        centre_between(gate, sample, sample, 0);
        gate->left_edge = vec_step(gate->centre, vec_right(gate->direction), -gate->half_width);
        gate->right_edge = vec_step(gate->centre, vec_right(gate->direction), gate->half_width);
        return true;
    }
    if (!find_centre(builder->spline, index, gate) || !goes_through(gate, gate->direction) ||
        !goes_through(gate, sample->direction))
        return false;
    gate->left_edge = find_edge(builder->spline, index, gate, SIDE_LEFT);
    gate->right_edge = find_edge(builder->spline, index, gate, SIDE_RIGHT);
    return true;
}

static bool follows(const struct gate *gate, const struct gate *next)
{
    return past(gate, next->left) > -ROUNDING_M && past(gate, next->right) > -ROUNDING_M &&
           past(next, gate->left) < ROUNDING_M && past(next, gate->right) < ROUNDING_M &&
           past(gate, next->centre) > 0;
}

static bool too_tight(const struct builder *builder, int index)
{
    const struct spline_sample *sample = &builder->spline->samples[index];
    return fault_add(builder->faults, builder->source->nodes[sample->node].line, sample->at,
                     "the road doubles back over itself near %d %d, by node %d; open the corner "
                     "out or narrow the road",
                     int_round(sample->at.x), int_round(sample->at.y), sample->node + 1);
}

static bool too_close(const struct gate *gate, const struct gate *other)
{
    return vec_distance(gate->centre, other->centre) < CLOSEST_GATES_M;
}

static bool add_gates(struct track *track, const struct builder *builder)
{
    for (int i = 0; i < builder->spline->count; i++) {
        struct gate gate;
        if (!make_gate(builder, i, &gate))
            return too_tight(builder, i);
        /* Where both sides are trimmed at once, several samples give the same gate. */
        if (i == 0 || !(too_close(&gate, track_gate(track, -1)) || too_close(&gate, track->gates)))
            *LIST_PUSH(track->gates, track->gate_count) = gate;
        builder->sample_gates[i] = track->gate_count - 1;
    }
    for (int i = 0; i < builder->spline->count; i++) {
        const int gate = builder->sample_gates[i];
        if (!follows(&track->gates[gate], track_gate(track, gate + 1)))
            return too_tight(builder, i);
    }
    return true;
}

static void add_waypoints(struct track *track, const struct builder *builder)
{
    for (int i = 0; i < track->source.node_count; i++) {
        const vec2 at = track->source.nodes[i].at;
        int gate = builder->sample_gates[builder->spline->node_samples[i]];
        track_follow(track, &gate, at);
        gate = int_clamp(gate, 0, track->gate_count - 1);
        const bool corner = fabs(track->gates[gate].curvature) > 1 / CORNER_RADIUS_M;
        *LIST_PUSH(track->waypoints, track->waypoint_count) = (struct waypoint){at, corner, gate};
    }
}

static bool check_slopes(const struct builder *builder)
{
    for (int i = 0; i < builder->spline->count; i++) {
        const struct spline_sample *sample = &builder->spline->samples[i];
        if (fabs(sample->slope) > ROAD_MAX_SLOPE)
            return fault_add(builder->faults, builder->source->nodes[sample->node].line, sample->at,
                             "the road is steeper than %g%% by node %d; bring the heights there "
                             "closer, or the nodes further apart",
                             100 * ROAD_MAX_SLOPE, sample->node + 1);
    }
    return true;
}

bool circuit_build(struct track *track, struct track_faults *faults)
{
    struct spline spline;
    if (!spline_build(&spline, &track->source, faults))
        return false;
    track->has_node_heights = source_has_node_heights(&track->source);
    if (track->has_node_heights)
        bridges_mark(&spline, track->source.runoff);
    struct barrier_point *points = MEMORY_NEW(struct barrier_point, SIDES * spline.count);
    const struct builder builder = {&spline,
                                    &track->source,
                                    faults,
                                    {points, points + spline.count},
                                    MEMORY_NEW(int, spline.count)};
    const bool built =
        check_slopes(&builder) && build_barriers(&builder) && add_gates(track, &builder);
    if (built) {
        track_measure_gates(track);
        add_waypoints(track, &builder);
        if (track->has_node_heights)
            track->bridge_count = spline_find_bridges(&spline, track->bridges);
        for (int i = 0; i < track->bridge_count; i++) {
            track->bridges[i].over = builder.sample_gates[track->bridges[i].over];
            track->bridges[i].under = builder.sample_gates[track->bridges[i].under];
        }
    }
    free(points);
    free(builder.sample_gates);
    spline_free(&spline);
    return built;
}
