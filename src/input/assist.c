#include "input/seat.h"

/* A slower car goes much where it faces. */
#define LEAST_MPS 20.0
/* A car runs wide once it is this fraction of the way from the centre line to the outer edge. */
#define WIDE_FRACTION 0.5
#define FORECAST_STEP_S 0.05
/* How far the heading that finishes a turn may lead the car. */
#define LEAD_RAD (15 * TRIG_DEGREE)

enum {
    FORECAST_STEPS = 20,
    FINISH_TICKS = TICKS_PER_SECOND * 4 / 5,
    UPDATE_TICKS = TICKS_PER_SECOND / 20,
};

static bool applies(const struct world *world, int car)
{
    if (!world->cars[car].model->traits.slides_wide || modes[world->rules.mode].in_arena ||
        world_speed(world, car) < LEAST_MPS)
        return false;
    const struct track_spot spot = track_spot_at(world->track, world->progress[car].distance);
    return vec_dot(world->bodies[car].velocity, spot.direction) > 0;
}

/* Whether the car would run wide, or wider than it is, even on full lock to that side. */
static bool will_run_wide(const struct world *world, int car, int side)
{
    const struct track *track = world->track;
    const struct command full_lock = {.steer = (int8_t)(side * COMMAND_FULL_STEER),
                                      .throttle = COMMAND_FULL_PEDAL};
    struct car state = world->cars[car];
    struct body body = world->bodies[car];
    int gate = world->progress[car].gate;
    const double now = -side * track_spot_after(track, gate, body.position).offset;
    for (int i = 0; i < FORECAST_STEPS; i++) {
        car_apply(&state, &body, full_lock, FORECAST_STEP_S);
        body.position = vec_step(body.position, body.velocity, FORECAST_STEP_S);
        track_follow(track, &gate, body.position);
        const struct track_spot spot = track_spot_after(track, gate, body.position);
        if (-side * spot.offset > real_max(WIDE_FRACTION * spot.half_width, now))
            return true;
    }
    return false;
}

/* Turns on toward the road ahead, as seen from where the slide will end, but never back. */
static double finishing_heading(const struct world *world, int car, int side)
{
    const struct car *state = &world->cars[car];
    const struct road_ahead ahead = lookahead_road(world, car, side);
    const double wanted =
        side * trig_between(state->facing, vec_sub(ahead.far.centre, ahead.settle));
    const struct turn_range range = {side, 0, wanted, LEAD_RAD, 0};
    return state->heading + side * lookahead_best_turn(world, car, range);
}

static void finish_turn(struct assist *assist, const struct world *world, int car,
                        struct command *command)
{
    const struct car *state = &world->cars[car];
    if (assist->ticks-- % UPDATE_TICKS == 0)
        assist->target = finishing_heading(world, car, assist->side);
    const double error = trig_wrap(assist->target - state->heading);
    if (assist->side * error > 0)
        command->steer = car_steer_to_heading(state, world_speed(world, car), error, 1);
}

void assist_step(struct assist *assist, int side, const struct world *world, int car,
                 struct command *command)
{
    if (!applies(world, car)) {
        *assist = (struct assist){0};
    } else if (side) {
        *assist = (struct assist){.side = side, .ticks = FINISH_TICKS};
        /* The brake would end a boost, and spoil a handbrake turn. */
        const bool meant = world->cars[car].boost.burning || command->buttons & COMMAND_HANDBRAKE;
        if (!meant && will_run_wide(world, car, side)) {
            command->throttle = 0;
            command->brake = COMMAND_FULL_PEDAL;
        }
    } else if (assist->ticks) {
        finish_turn(assist, world, car, command);
    }
}
