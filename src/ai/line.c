#include "ai/line.h"

#include <stddef.h>

#include "driftty/base/memory.h"
#include "driftty/track/query.h"

#define SHORTEST_M 0.02
/* Gates can all but meet in a hairpin, where next neighbours would show only noise. */
#define BEND_REACH_M 1.0
#define TIGHT_GAP_MPS 21.0
#define SLOWEST_MPS 6.0
/* What a corner counts on of the throttle's help in turning, and of the slide's in slowing. */
#define THROTTLE_SHARE 0.5
#define DRAG_SHARE 0.6
/* The wheel does not have to follow changes of curvature that are shorter than twice this. */
#define TWIST_REACH_M 6.0
#define STRAIGHT 1e-6

/* Ends the walk for a point inside a tight bend, which is abreast of all of it. */
enum { LONGEST_WALK = 16 };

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
        const struct range range = line_range(line, count, i, BEND_REACH_M);
        const vec2 in = vec_sub(node->at, line[range.first].at);
        const vec2 out = vec_sub(line[range.last].at, node->at);
        /* The tangent of the circle through the three. */
        node->direction =
            vec_unit(vec_step(vec_scale(in, vec_dot(out, out)), out, vec_dot(in, in)));
        node->curvature = 2 * trig_between(in, out) / range.length;
    }
}

/* The change of curvature per metre, around a node. */
static double twist_at(const struct node *nodes, int count, int index)
{
    const struct range range = line_range(nodes, count, index, TWIST_REACH_M);
    return fabs(nodes[range.last].curvature - nodes[range.first].curvature) / range.length;
}

/* A slide of angle b turns the path by (grip * cos b + throttle / speed) * sin b each second. */
static double corner_speed(const struct car_model *model, const struct limits *limits,
                           enum surface surface, double curvature, double twist)
{
    const struct surface_grip *surface_grip = &model->surfaces[surface];
    const double bend = fabs(curvature) + STRAIGHT;
    const double by_grip =
        surface_grip->grip * limits->slip * sqrt(1 - limits->slip * limits->slip);
    const double by_throttle =
        THROTTLE_SHARE * surface_grip->traction * model->throttle * limits->slip;
    const double sliding =
        (by_grip + sqrt(by_grip * by_grip + 4 * bend * by_throttle)) / (2 * bend);
    const double agility = limits->twist * car_agility(model, surface_grip->grip);
    const double daring = sqrt(real_min(limits->side / bend, agility / (twist + STRAIGHT)));
    const double top = car_is_slowed_by(model, surface) ? surface_grip->top : skill_limit.top;
    return real_clamp(real_min(sliding, daring), SLOWEST_MPS, top);
}

static double speed_before(const struct car_model *model, const struct node *node, double braking,
                           double after)
{
    const double slowing = braking + DRAG_SHARE * line_drag(model, node, after);
    return sqrt(after * after + 2 * slowing * node->length);
}

/* Backwards, and twice round, so that the last corner knows about the first. */
static void leave_room_to_brake(const struct track *track, const struct car_model *model,
                                const struct limits *limits, struct node *nodes)
{
    for (int lap = 0; lap < 2; lap++) {
        for (int i = track->gate_count - 1, next = 0; i >= 0; next = i--) {
            struct node *node = &nodes[i];
            const enum surface surface = track_surface(track, i, node->at);
            const double brakes = model->brake * model->surfaces[surface].traction;
            node->limit =
                real_min(node->limit, speed_before(model, node, brakes * skill_limit.braking,
                                                   nodes[next].limit));
            node->speed = real_min(node->speed, speed_before(model, node, brakes * limits->braking,
                                                             nodes[next].speed));
        }
    }
}

/* Fills in the grip and speed of a line whose shape is known, and lowers its limits. */
static void set_speeds(const struct track *track, const struct car_model *model,
                       const struct limits *limits, struct node *nodes)
{
    for (int i = 0; i < track->gate_count; i++) {
        struct node *node = &nodes[i];
        const enum surface surface = track_surface(track, i, node->at);
        const double twist = twist_at(nodes, track->gate_count, i);
        node->grip = model->surfaces[surface].grip;
        node->limit = real_min(node->limit,
                               corner_speed(model, &skill_limit, surface, node->curvature, twist));
        /* The author's speed is everyone's limit, and each level dares at least a share of it. */
        const double urged = track->gates[i].speed * limits->top / model->top;
        node->speed = real_max(urged, corner_speed(model, limits, surface, node->curvature, twist));
    }
    leave_room_to_brake(track, model, limits, nodes);
}

struct node *line_new(const struct track *track, const struct car_model *model,
                      const struct crossing *crossings, const struct limits *limits)
{
    struct node *line = MEMORY_NEW(struct node, track->gate_count);
    for (int i = 0; i < track->gate_count; i++) {
        const double given = track->gates[i].speed > 0 ? track->gates[i].speed : skill_limit.top;
        line[i].at = corridor_point(&track->gates[i], crossings[i].offset);
        line[i].limit = crossings[i].gate_range.tight ? real_min(given, TIGHT_GAP_MPS) : given;
    }
    measure_lengths(line, track->gate_count);
    measure_bends(line, track->gate_count);
    set_speeds(track, model, limits, line);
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
        node = past < 0 ? line_previous(node, count) : next;
    }
    return (struct line_position){node, 0};
}

struct node *line_abreast(const struct node *line, const struct node *guide, int count)
{
    struct node *moved = MEMORY_NEW(struct node, count);
    for (int i = 0; i < count; i++) {
        const struct line_position line_pos =
            walk(line, count, i, guide[i].at, &guide[i].direction);
        moved[i] = line_between(&line[line_pos.node], &line[line_next(line_pos.node, count)],
                                line_pos.share);
    }
    measure_lengths(moved, count);
    return moved;
}

struct line_position line_position_near(const struct node *line, int count, int near, vec2 point)
{
    return walk(line, count, near, point, NULL);
}
