#include "ai/line.h"

#include <stdlib.h>

#include "ai/cyclic_solver.h"
#include "driftty/base/memory.h"

#define SHORTEST_M 0.02
/* Gates can almost meet in a hairpin, where adjacent nodes would show only noise. */
#define BEND_RANGE_M 1.0
#define TIGHT_GAP_MPS 21.0
#define SLOWEST_MPS 6.0
#define LEAST_BRAKES_FRACTION 0.3 /* of those on a flat road */
/* The wheel does not have to follow changes of curvature that are shorter than twice this. */
#define TWIST_RANGE_M 6.0
#define STRAIGHT 1e-6

/* Ends the walk for a point inside a tight bend, which is abreast of all of it. */
enum { LONGEST_WALK = 16 };

#define SHORTEST_LEG_M 0.05

enum { GUESS_SWEEPS = 12 };
#define GUESS_INSET_M 1.0

/* Newton's method, with a log barrier at the corridor's edges that weakens each round. */
enum { MOST_ROUNDS = 60 };
#define FIRST_BARRIER 2e-3
#define BARRIER_FADE 0.55
#define LAST_BARRIER 4e-6
/* A round's linearisation holds only near the line that it starts from. */
#define LONGEST_STEP_M 3.0
/* No round takes more than this fraction of the way to an edge. */
#define MAX_STEP_FRACTION 0.8

/* The line from one gate to the next, and how it changes as each end moves to the right. */
struct leg {
    vec2 direction;
    double length;
    double turn[2], stretch[2];
};

static struct leg leg_after(const struct track *track, const struct crossing *crossings, int index)
{
    const int next = line_next(index, track->gate_count);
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
static void add_bend(struct cyclic_solver *solver, int first, const struct leg *in,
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
    cyclic_solver_add(solver, first, weights, 2 * angle * inverse, 2 * inverse);
}

static void add_gate(struct cyclic_solver *solver, int index, const struct crossing *crossing,
                     const struct leg *in, const struct leg *out, double per_metre, double barrier)
{
    const double length = (in->length + out->length) / 2;
    const double left = 1 / (crossing->offset - crossing->range.left);
    const double right = 1 / (crossing->range.right - crossing->offset);
    const double pull =
        2 * crossing->pull * (crossing->offset - crossing->aim) + barrier * (right - left);
    const double stiffness = 2 * crossing->pull + barrier * (left * left + right * right);
    cyclic_solver_add_one(solver, index,
                          length * pull + per_metre * (in->stretch[1] + out->stretch[0]),
                          length * stiffness);
    cyclic_solver_add(solver, index, (const double[CYCLIC_SOLVER_TIED]){out->turn[0], out->turn[1]},
                      0, per_metre * out->length);
}

static void add_terms(struct cyclic_solver *solver, const struct track *track,
                      const struct crossing *crossings, double per_metre, double barrier)
{
    int before = track->gate_count - 1;
    struct leg in = leg_after(track, crossings, before);
    for (int i = 0; i < track->gate_count; before = i++) {
        const struct leg out = leg_after(track, crossings, i);
        add_bend(solver, before, &in, &out);
        add_gate(solver, i, &crossings[i], &in, &out, per_metre, barrier);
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
                       MAX_STEP_FRACTION * (crossing->range.left - crossing->offset),
                       MAX_STEP_FRACTION * (crossing->range.right - crossing->offset));
    }
    return longest == LONGEST_STEP_M;
}

/* The middle of the corridor, smoothed, since the fit would take its spikes for hairpins. */
static void first_guess(struct crossing *crossings, int count)
{
    for (int i = 0; i < count; i++)
        crossings[i].offset = (crossings[i].range.left + crossings[i].range.right) / 2;
    for (int sweep = 0; sweep < GUESS_SWEEPS; sweep++) {
        for (int i = 0, before = count - 1; i < count; before = i++) {
            const struct gate_range range = crossings[i].range;
            const double inset = real_min(GUESS_INSET_M, (range.right - range.left) / 2);
            const double between =
                (crossings[before].offset + crossings[line_next(i, count)].offset) / 2;
            crossings[i].offset = real_clamp(between, range.left + inset, range.right - inset);
        }
    }
}

/* Sets each offset. A car loses speed with the square of its slide, so the fit minimises the sum of
 * squared curvature, with smaller costs for length and for distance from the aim. */
static void fit_line(const struct track *track, struct crossing *crossings, double free_radius)
{
    struct cyclic_solver solver = cyclic_solver_new(track->gate_count);
    double *steps = MEMORY_NEW(double, track->gate_count);
    first_guess(crossings, track->gate_count);
    double barrier = FIRST_BARRIER;
    for (int round = 0; round < MOST_ROUNDS && barrier > LAST_BARRIER; round++) {
        add_terms(&solver, track, crossings, 1 / (free_radius * free_radius), barrier);
        cyclic_solver_solve(&solver, steps);
        if (take_step(crossings, steps, track->gate_count))
            barrier *= BARRIER_FADE;
    }
    free(steps);
    cyclic_solver_free(&solver);
}

struct node_range {
    int first, last;
    double length;
};

static int previous_node(int node, int count)
{
    return (node ? node : count) - 1;
}

/* The fewest nodes that reach at least that far to each side of one. */
static struct node_range nodes_around(const struct node *line, int count, int node, double margin)
{
    struct node_range range = {node, node, 0};
    while (range.length < margin) {
        range.first = previous_node(range.first, count);
        range.length += line[range.first].length;
    }
    const double end = range.length + margin;
    while (range.length < end) {
        range.length += line[range.last].length;
        range.last = line_next(range.last, count);
    }
    return range;
}

static void measure_lengths(struct node *line, int count)
{
    for (int i = 0; i < count; i++)
        line[i].length =
            real_max(vec_distance(line[i].at, line[line_next(i, count)].at), SHORTEST_M);
}

static void measure_bends(struct node *line, int count)
{
    for (int i = 0; i < count; i++) {
        struct node *node = &line[i];
        const struct node_range range = nodes_around(line, count, i, BEND_RANGE_M);
        const vec2 in = vec_sub(node->at, line[range.first].at);
        const vec2 out = vec_sub(line[range.last].at, node->at);
        /* The tangent of the circle through the three. */
        node->direction =
            vec_unit(vec_step(vec_scale(in, vec_dot(out, out)), out, vec_dot(in, in)));
        node->curvature = 2 * trig_between(in, out) / range.length;
    }
}

/* A slide of angle b turns the path by (grip * cos b + throttle / speed) * sin b each second. Here
 * the grip is `grip` less `fade` for each m/s. */
static double speed_for_slide(double bend, double slip, double grip, double fade, double throttle)
{
    const double cosine = sqrt(1 - slip * slip);
    const double by_grip = grip * slip * cosine;
    bend += fade * slip * cosine;
    return (by_grip + sqrt(by_grip * by_grip + 4 * bend * (throttle * slip))) / (2 * bend);
}

static double sliding_speed(const struct car_model *model, const struct surface_grip *ground,
                            const struct limits *limits, double bend)
{
    const double slip = limits->slip;
    const struct grip_fade *fade = &model->fade;
    const double throttle = limits->throttle * ground->traction * model->throttle;
    const double unfaded = speed_for_slide(bend, slip, ground->grip, 0, throttle);
    if (car_grip_fraction(model, unfaded) == 1)
        return unfaded;
    const double per_mps = ground->grip * fade->loss / (fade->to - fade->from);
    return real_max(
        speed_for_slide(bend, slip, ground->grip + per_mps * fade->from, per_mps, throttle),
        speed_for_slide(bend, slip, ground->grip * (1 - fade->loss), 0, throttle));
}

static double corner_speed(const struct car_model *model, const struct limits *limits,
                           enum surface surface, double curvature, double twist)
{
    const struct surface_grip *ground = &model->surfaces[surface];
    const double bend = fabs(curvature) + STRAIGHT;
    const double agility = limits->twist * car_agility(model, ground->grip);
    const double swinging = agility / (twist + STRAIGHT);
    const double faded = swinging * car_grip_fraction(model, sqrt(swinging));
    const double speed = real_min(sliding_speed(model, ground, limits, bend),
                                  sqrt(real_min(limits->side / bend, faded)));
    return real_max(speed, SLOWEST_MPS);
}

static double speed_before(const struct car_model *model, const struct limits *limits,
                           const struct node *node, double brakes, double after)
{
    const double slowing = brakes * limits->braking + limits->drag * line_drag(model, node, after);
    return sqrt(after * after + 2 * slowing * node->length);
}

/* Backwards, and twice round, so that the last corner knows about the first. */
static void limit_for_braking(const struct track *track, const struct car_model *model,
                              const struct skill *skill, struct node *nodes)
{
    for (int lap = 0; lap < 2; lap++) {
        for (int i = track->gate_count - 1, next = 0; i >= 0; next = i--) {
            struct node *node = &nodes[i];
            const enum surface surface = track_surface(track, i, node->at);
            const double flat = model->brake * model->surfaces[surface].traction;
            const double pull = CAR_GRAVITY_MPS2 * track->gates[i].slope;
            const double brakes = real_max(flat + pull, LEAST_BRAKES_FRACTION * flat);
            node->limit = real_min(node->limit, speed_before(model, &skill->physical, node, brakes,
                                                             nodes[next].limit));
            node->speed = real_min(
                node->speed, speed_before(model, &skill->limits, node, brakes, nodes[next].speed));
        }
    }
}

/* Fills in the grip and speed of a line whose shape is known, and lowers its limits. */
static void set_speeds(const struct track *track, const struct car_model *model,
                       const struct skill *skill, struct node *nodes)
{
    for (int i = 0; i < track->gate_count; i++) {
        struct node *node = &nodes[i];
        const enum surface surface = track_surface(track, i, node->at);
        /* The twist is the change of curvature per metre. */
        const struct node_range near = nodes_around(nodes, track->gate_count, i, TWIST_RANGE_M);
        const double twist =
            fabs(nodes[near.last].curvature - nodes[near.first].curvature) / near.length;
        node->grip = model->surfaces[surface].grip;
        const double top =
            car_is_slowed_by(model, surface) ? model->surfaces[surface].top : skill->physical.top;
        node->limit =
            real_min(real_min(node->limit, top),
                     corner_speed(model, &skill->physical, surface, node->curvature, twist));
        /* The author's speed is everyone's limit, and each level drives at least a part of it. */
        const double by_author = track->gates[i].speed * skill->limits.top / model->top;
        node->speed = real_max(by_author, real_min(top, corner_speed(model, &skill->limits, surface,
                                                                     node->curvature, twist)));
    }
    limit_for_braking(track, model, skill, nodes);
}

struct node *line_new(const struct track *track, const struct car_model *model,
                      struct crossing *crossings, const struct skill *skill)
{
    fit_line(track, crossings, skill->free_radius);
    struct node *line = MEMORY_NEW(struct node, track->gate_count);
    for (int i = 0; i < track->gate_count; i++) {
        const double given =
            track->gates[i].speed > 0 ? track->gates[i].speed : skill->physical.top;
        line[i].at = corridor_point(&track->gates[i], crossings[i].offset);
        line[i].limit = crossings[i].range.tight ? real_min(given, TIGHT_GAP_MPS) : given;
    }
    measure_lengths(line, track->gate_count);
    measure_bends(line, track->gate_count);
    set_speeds(track, model, skill, line);
    return line;
}

/* Walks along the line to where it passes the point, square to `way` or else to the line itself. */
static inline struct line_position walk(const struct node *line, int count, int node, vec2 point,
                                        const vec2 *way)
{
    for (int steps = 0; steps < LONGEST_WALK; steps++) {
        const int next = line_next(node, count);
        const double past =
            vec_dot(vec_sub(point, line[node].at), way ? *way : line[node].direction);
        const double to_go =
            vec_dot(vec_sub(line[next].at, point), way ? *way : line[next].direction);
        if (past >= 0 && to_go > 0)
            return (struct line_position){node, past / (past + to_go)};
        node = past < 0 ? previous_node(node, count) : next;
    }
    return (struct line_position){node, 0};
}

struct node *line_abreast(const struct node *line, const struct node *guide, int count)
{
    struct node *moved = MEMORY_NEW(struct node, count);
    for (int i = 0; i < count; i++) {
        const struct line_position along = walk(line, count, i, guide[i].at, &guide[i].direction);
        moved[i] =
            line_between(&line[along.node], &line[line_next(along.node, count)], along.fraction);
    }
    measure_lengths(moved, count);
    return moved;
}

struct line_position line_position_near(const struct node *line, int count, int near, vec2 point)
{
    return walk(line, count, near, point, NULL);
}
