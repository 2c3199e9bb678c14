#include "track/circuit.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/track/query.h"
#include "track/barriers.h"
#include "track/gates.h"

#define CORNER_RADIUS_M 150.0
#define CLOSEST_GATES_M 0.1
#define ROUNDING_M 1e-6

/* How far from its own sample the centre line may cross a gate that fans out. */
enum { FAN_SAMPLES = 96 };

struct plan {
    struct spline spline;
    struct barrier_point *posts[SIDES];
    int *gate_samples; /* the sample that each gate was laid for */
    int *sample_gates; /* the last gate up to each sample */
};

static bool in_fold(const struct plan *plan, int sample)
{
    const int before = int_wrap(sample - 1, plan->spline.count);
    return plan->posts[SIDE_LEFT][sample].joined || plan->posts[SIDE_LEFT][before].joined ||
           plan->posts[SIDE_RIGHT][sample].joined || plan->posts[SIDE_RIGHT][before].joined;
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
                           const struct spline_sample *to, double share)
{
    gate->centre = vec_lerp(from->at, to->at, share);
    gate->direction = vec_unit(vec_lerp(from->direction, to->direction, share));
    gate->half_width = real_lerp(from->half_width, to->half_width, share);
    gate->speed = share < 0.5 ? from->speed : to->speed;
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
            const double share =
                segment_share((struct segment){gate->left, gate->right}, gate->centre);
            return share > 0 && share < 1;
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
    double reach = gate->half_width;
    for (int i = sample - FAN_SAMPLES; i <= sample + FAN_SAMPLES; i++) {
        const struct spline_sample *near = spline_at(spline, i);
        const vec2 from = vec_sub(gate->centre, near->at);
        const double rate = side_sign(side) * vec_cross(near->direction, way);
        if (rate <= 0)
            continue;
        const double offset = side_sign(side) * vec_cross(near->direction, from);
        const double leaves = real_min((near->half_width - offset) / rate, length);
        const vec2 there = vec_step(from, way, leaves);
        if (fabs(vec_dot(there, near->direction)) <= SPLINE_STEP_M / 2 &&
            vec_length(there) <= near->half_width + SPLINE_STEP_M / 2)
            reach = real_max(reach, leaves);
    }
    return reach < length - ROUNDING_M ? vec_step(gate->centre, way, reach) : end;
}

static bool make_gate(const struct plan *plan, int index, struct gate *gate)
{
    const struct spline_sample *sample = &plan->spline.samples[index];
    *gate = (struct gate){.left = plan->posts[SIDE_LEFT][index].at,
                          .right = plan->posts[SIDE_RIGHT][index].at};
    if (!in_fold(plan, index)) {
        centre_between(gate, sample, sample, 0);
        gate->left_edge = vec_step(gate->centre, vec_right(gate->direction), -gate->half_width);
        gate->right_edge = vec_step(gate->centre, vec_right(gate->direction), gate->half_width);
        return true;
    }
    if (!find_centre(&plan->spline, index, gate) || !goes_through(gate, gate->direction) ||
        !goes_through(gate, sample->direction))
        return false;
    gate->left_edge = find_edge(&plan->spline, index, gate, SIDE_LEFT);
    gate->right_edge = find_edge(&plan->spline, index, gate, SIDE_RIGHT);
    return true;
}

static bool follows(const struct gate *gate, const struct gate *next)
{
    return past(gate, next->left) > -ROUNDING_M && past(gate, next->right) > -ROUNDING_M &&
           past(next, gate->left) < ROUNDING_M && past(next, gate->right) < ROUNDING_M &&
           past(gate, next->centre) > 0;
}

static bool too_tight(const struct track *track, const struct spline_sample *sample,
                      struct track_faults *faults)
{
    return fault_add(faults, track->source.nodes[sample->node].line, sample->at,
                     "the road doubles back over itself near %d %d, by node %d; open the corner "
                     "out or narrow the road",
                     int_round(sample->at.x), int_round(sample->at.y), sample->node + 1);
}

static bool crowds(const struct gate *gate, const struct gate *other)
{
    return vec_distance(gate->centre, other->centre) < CLOSEST_GATES_M;
}

static bool lay_gates(struct track *track, const struct plan *plan, struct track_faults *faults)
{
    for (int i = 0; i < plan->spline.count; i++) {
        struct gate gate;
        if (!make_gate(plan, i, &gate))
            return too_tight(track, &plan->spline.samples[i], faults);
        /* Where both sides are trimmed at once, several samples give the same gate. */
        if (i == 0 || !(crowds(&gate, track_gate(track, -1)) || crowds(&gate, track->gates))) {
            plan->gate_samples[track->gate_count] = i;
            *LIST_PUSH(track->gates, track->gate_count) = gate;
        }
        plan->sample_gates[i] = track->gate_count - 1;
    }
    for (int i = 0; i < track->gate_count; i++)
        if (!follows(&track->gates[i], track_gate(track, i + 1)))
            return too_tight(track, &plan->spline.samples[plan->gate_samples[i]], faults);
    return true;
}

static void lay_waypoints(struct track *track, const struct plan *plan)
{
    for (int i = 0; i < track->source.node_count; i++) {
        const vec2 at = track->source.nodes[i].at;
        int gate = plan->sample_gates[plan->spline.node_samples[i]];
        track_follow(track, &gate, at);
        gate = int_clamp(gate, 0, track->gate_count - 1);
        const bool corner = fabs(track->gates[gate].curvature) > 1 / CORNER_RADIUS_M;
        *LIST_PUSH(track->waypoints, track->waypoint_count) = (struct waypoint){at, corner, gate};
    }
}

bool circuit_build(struct track *track, struct track_faults *faults)
{
    struct plan plan;
    if (!spline_build(&plan.spline, &track->source, faults))
        return false;
    plan.posts[SIDE_LEFT] = MEMORY_NEW(struct barrier_point, plan.spline.count);
    plan.posts[SIDE_RIGHT] = MEMORY_NEW(struct barrier_point, plan.spline.count);
    plan.gate_samples = MEMORY_NEW(int, plan.spline.count);
    plan.sample_gates = MEMORY_NEW(int, plan.spline.count);
    const bool laid = barriers_plan(&plan.spline, &track->source, plan.posts, faults) &&
                      lay_gates(track, &plan, faults);
    if (laid) {
        gates_measure(track);
        lay_waypoints(track, &plan);
    }
    free(plan.posts[SIDE_LEFT]);
    free(plan.posts[SIDE_RIGHT]);
    free(plan.gate_samples);
    free(plan.sample_gates);
    spline_free(&plan.spline);
    return laid;
}
