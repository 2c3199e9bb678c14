#include "ai/line_fit.h"

#include <stdlib.h>

#include "ai/cyclic_solver.h"
#include "driftty/base/memory.h"
#include "driftty/base/trig.h"

/* A metre of length costs as much as a metre of bend with this radius. */
#define FREE_RADIUS_M 35.0
#define SHORTEST_LEG_M 0.05

enum { SKETCH_SWEEPS = 12 };
#define SKETCH_INSET_M 1.0

/* Newton's method, with the edges of the corridor pushing less each round. */
enum { MOST_ROUNDS = 60 };
#define FIRST_PUSH 2e-3
#define PUSH_FADE 0.55
#define LAST_PUSH 4e-6
/* A round's sums hold only near the line that it starts from. */
#define LONGEST_STEP_M 3.0
/* No round takes more than this share of the way to an edge. */
#define BOLDEST_STEP 0.8

/* The line from one gate to the next, and how it changes as each end moves to the right. */
struct leg {
    vec2 direction;
    double length;
    double turn[2], stretch[2];
};

static struct leg leg_after(const struct track *track, const struct crossing *crossings, int index)
{
    const int next = index + 1 < track->gate_count ? index + 1 : 0;
    const struct gate *from = &track->gates[index];
    const struct gate *to = &track->gates[next];
    const vec2 way = vec_sub(corridor_point(to, crossings[next].offset),
                             corridor_point(from, crossings[index].offset));
    const double length = real_max(vec_length(way), SHORTEST_LEG_M);
    const double inverse = 1 / length;
    const vec2 direction = vec_scale(way, inverse);
    return (struct leg){
        .direction = direction,
        .length = length,
        .turn = {-vec_dot(direction, from->forward) * inverse,
                 vec_dot(direction, to->forward) * inverse},
        .stretch = {vec_cross(direction, from->forward), -vec_cross(direction, to->forward)},
    };
}

/* The bend between two legs costs its angle squared, over its length. */
static void add_bend(struct cyclic_solver *cyclic_solver, int first, const struct leg *in,
                     const struct leg *out)
{
    const double angle = trig_between(in->direction, out->direction);
    const double inverse = 2 / (in->length + out->length);
    const double easing = angle * inverse / 4;
    const double weights[CYCLIC_SOLVER_TIED] = {
        -in->turn[0] - easing * in->stretch[0],
        out->turn[0] - in->turn[1] - easing * (in->stretch[1] + out->stretch[0]),
        out->turn[1] - easing * out->stretch[1],
    };
    cyclic_solver_add(cyclic_solver, first, weights, 2 * angle * inverse, 2 * inverse);
}

static void add_gate(struct cyclic_solver *cyclic_solver, int index,
                     const struct crossing *crossing, const struct leg *in, const struct leg *out,
                     double push)
{
    const double per_metre = 1 / (FREE_RADIUS_M * FREE_RADIUS_M);
    const double length = (in->length + out->length) / 2;
    const double left = 1 / (crossing->offset - crossing->gate_range.left);
    const double right = 1 / (crossing->gate_range.right - crossing->offset);
    const double pull =
        2 * crossing->pull * (crossing->offset - crossing->aim) + push * (right - left);
    const double stiffness = 2 * crossing->pull + push * (left * left + right * right);
    cyclic_solver_add_one(cyclic_solver, index,
                          length * pull + per_metre * (in->stretch[1] + out->stretch[0]),
                          length * stiffness);
    cyclic_solver_add(cyclic_solver, index,
                      (const double[CYCLIC_SOLVER_TIED]){out->turn[0], out->turn[1]}, 0,
                      per_metre * out->length);
}

static void add_terms(struct cyclic_solver *cyclic_solver, const struct track *track,
                      const struct crossing *crossings, double push)
{
    int before = track->gate_count - 1;
    struct leg in = leg_after(track, crossings, before);
    for (int i = 0; i < track->gate_count; before = i++) {
        const struct leg out = leg_after(track, crossings, i);
        add_bend(cyclic_solver, before, &in, &out);
        add_gate(cyclic_solver, i, &crossings[i], &in, &out, push);
        in = out;
    }
}

/* Returns whether the step was short enough to take whole. */
static bool take_step(struct crossing *crossings, const double *steps, int count)
{
    double longest = LONGEST_STEP_M;
    for (int i = 0; i < count; i++)
        longest = real_max(longest, fabs(steps[i]));
    for (int i = 0; i < count; i++) {
        struct crossing *crossing = &crossings[i];
        crossing->offset +=
            real_clamp(steps[i] * LONGEST_STEP_M / longest,
                       BOLDEST_STEP * (crossing->gate_range.left - crossing->offset),
                       BOLDEST_STEP * (crossing->gate_range.right - crossing->offset));
    }
    return longest == LONGEST_STEP_M;
}

/* The middle of the corridor, less its spikes, which the rounds would take for hairpins. */
static void sketch(struct crossing *crossings, int count)
{
    for (int i = 0; i < count; i++)
        crossings[i].offset = (crossings[i].gate_range.left + crossings[i].gate_range.right) / 2;
    for (int sweep = 0; sweep < SKETCH_SWEEPS; sweep++) {
        for (int i = 0, before = count - 1; i < count; before = i++) {
            const struct gate_range gate_range = crossings[i].gate_range;
            const double inset = real_min(SKETCH_INSET_M, (gate_range.right - gate_range.left) / 2);
            const double between =
                (crossings[before].offset + crossings[i + 1 < count ? i + 1 : 0].offset) / 2;
            crossings[i].offset =
                real_clamp(between, gate_range.left + inset, gate_range.right - inset);
        }
    }
}

void fit_line(const struct track *track, struct crossing *crossings)
{
    struct cyclic_solver cyclic_solver = cyclic_solver_new(track->gate_count);
    double *steps = MEMORY_NEW(double, track->gate_count);
    sketch(crossings, track->gate_count);
    double push = FIRST_PUSH;
    for (int round = 0; round < MOST_ROUNDS && push > LAST_PUSH; round++) {
        add_terms(&cyclic_solver, track, crossings, push);
        cyclic_solver_solve(&cyclic_solver, steps);
        if (take_step(crossings, steps, track->gate_count))
            push *= PUSH_FADE;
    }
    free(steps);
    cyclic_solver_free(&cyclic_solver);
}
