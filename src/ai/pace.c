#include "driftty/ai/pace.h"

#include "driftty/track/query.h"

#define SLOWEST_MPS 6.0
/* What a corner counts on of the throttle's help in turning, and of the slide's in slowing. */
#define THROTTLE_SHARE 0.5
#define DRAG_SHARE 0.6
/* The wheel does not have to follow changes of curvature that are shorter than twice this. */
#define TWIST_REACH_M 6.0
#define STRAIGHT 1e-6

/* The change of curvature per metre, around a node. */
static double twist_at(const struct node *nodes, int count, int index)
{
    const struct span span = line_span(nodes, count, index, TWIST_REACH_M);
    return fabs(nodes[span.last].curvature - nodes[span.first].curvature) / span.length;
}

/* A slide of angle b turns the path by (grip * cos b + throttle / speed) * sin b each second. */
static double corner_speed(const struct nerve *nerve, const struct footing *footing,
                           double curvature, double twist)
{
    const double bend = fabs(curvature) + STRAIGHT;
    const double by_grip = footing->grip * nerve->slip * sqrt(1 - nerve->slip * nerve->slip);
    const double by_throttle = THROTTLE_SHARE * footing->traction * CAR_THROTTLE_MPS2 * nerve->slip;
    const double sliding =
        (by_grip + sqrt(by_grip * by_grip + 4 * bend * by_throttle)) / (2 * bend);
    const double agility = nerve->twist * pace_agility(footing->grip);
    const double daring = sqrt(real_min(nerve->side / bend, agility / (twist + STRAIGHT)));
    const double top = footing->top < CAR_TOP_MPS ? footing->top : skill_limit.top;
    return real_clamp(real_min(sliding, daring), SLOWEST_MPS, top);
}

static double speed_before(const struct node *node, double braking, double after)
{
    const double slowing = braking + DRAG_SHARE * pace_drag(node, after);
    return sqrt(after * after + 2 * slowing * node->length);
}

static const struct footing *footing_at(const struct track *track, const struct node *nodes, int i)
{
    return &car_footings[track_surface(track, i, nodes[i].at)];
}

/* Backwards, and twice round, so that the last corner knows about the first. */
static void leave_room_to_brake(const struct track *track, const struct nerve *nerve,
                                struct node *nodes)
{
    for (int lap = 0; lap < 2; lap++) {
        for (int i = track->gate_count - 1, next = 0; i >= 0; next = i--) {
            struct node *node = &nodes[i];
            const double brakes = CAR_BRAKE_MPS2 * footing_at(track, nodes, i)->traction;
            node->limit = real_min(
                node->limit, speed_before(node, brakes * skill_limit.braking, nodes[next].limit));
            node->speed = real_min(node->speed,
                                   speed_before(node, brakes * nerve->braking, nodes[next].speed));
        }
    }
}

void pace_line(const struct track *track, const struct nerve *nerve, struct node *nodes)
{
    for (int i = 0; i < track->gate_count; i++) {
        struct node *node = &nodes[i];
        const struct footing *footing = footing_at(track, nodes, i);
        const double twist = twist_at(nodes, track->gate_count, i);
        node->grip = footing->grip;
        node->limit =
            real_min(node->limit, corner_speed(&skill_limit, footing, node->curvature, twist));
        /* The author's speed is everyone's limit, and each level dares at least a share of it. */
        const double urged = track->gates[i].speed * nerve->top / CAR_TOP_MPS;
        node->speed = real_max(urged, corner_speed(nerve, footing, node->curvature, twist));
    }
    leave_room_to_brake(track, nerve, nodes);
}
