#include "game/rescue.h"

#include "driftty/track/query.h"

#define MARGIN_M 0.4
#define CLEAR_AHEAD_M 8.0

enum { NO_COLLISION_TICKS = 2 * TICKS_PER_SECOND, AGAIN_TICKS = TICKS_PER_SECOND };

static bool find_room(const struct track *track, const struct gate *gate, double radius,
                      struct pose *pose)
{
    static const double lanes[] = {0, 0.35, -0.35, 0.7, -0.7}; /* shares of the half width */
    for (int i = 0; i < COUNT_OF(lanes); i++) {
        const vec2 at =
            vec_step(gate->centre, vec_right(gate->forward), lanes[i] * gate->half_width);
        const struct segment ahead = {at, vec_step(at, gate->direction, CLEAR_AHEAD_M)};
        if (track_has_room(track, at, radius + MARGIN_M) && track_ray(track, ahead) == 1) {
            *pose = (struct pose){at, trig_angle(gate->direction)};
            return true;
        }
    }
    return false;
}

void rescue_car(struct world *world, int car, struct events *events)
{
    const struct track *track = world->track;
    struct progress *progress = &world->progress[car];
    struct car *state = &world->cars[car];
    if (state->no_collision_ticks > NO_COLLISION_TICKS - AGAIN_TICKS || state->spin_ticks)
        return;
    for (int back = 0; back < track->gate_count; back++) {
        struct pose pose;
        if (!find_room(track, track_gate(track, progress->gate - back), state->model->radius,
                       &pose))
            continue;
        drift_lose(world, car, events);
        world_put_car(world, car, pose);
        progress->gate -= back;
        progress->distance = track_follow(track, &progress->gate, pose.at);
        state->no_collision_ticks = NO_COLLISION_TICKS;
        state->rescues += progress->car_state == CAR_RACING;
        events_add(events, EVENT_RESCUE, car, pose.at, 0);
        return;
    }
}
