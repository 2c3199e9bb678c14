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

static bool applies(const struct seat_car *car)
{
    return car->model->traits.slides_wide && !modes[car->world->rules.mode].in_arena &&
           car->speed >= LEAST_MPS &&
           vec_dot(car->body->velocity, track_spot_at(car->track, car->distance).direction) > 0;
}

/* Whether the car would run wide, or wider than it is, even on full lock to that side. */
static bool will_run_wide(const struct seat_car *car, int side)
{
    const struct command full_lock = {.steer = (int8_t)(side * COMMAND_FULL_STEER),
                                      .throttle = COMMAND_FULL_PEDAL};
    struct car state = *car->state;
    struct body body = *car->body;
    int gate = car->gate;
    const double now = -side * track_spot_after(car->track, gate, body.position).offset;
    for (int i = 0; i < FORECAST_STEPS; i++) {
        car_apply(&state, &body, full_lock, FORECAST_STEP_S);
        body.position = vec_step(body.position, body.velocity, FORECAST_STEP_S);
        track_follow(car->track, &gate, body.position);
        const struct track_spot spot = track_spot_after(car->track, gate, body.position);
        if (-side * spot.offset > real_max(WIDE_FRACTION * spot.half_width, now))
            return true;
    }
    return false;
}

/* Turns on toward the road ahead, as seen from where the slide will end, but never back. */
static double finishing_heading(const struct seat_car *car, int side)
{
    const struct road_ahead ahead = lookahead_road(car, side);
    const double wanted =
        side * trig_between(car->state->facing, vec_sub(ahead.far.centre, ahead.settle));
    const struct turn_range range = {side, 0, wanted, LEAD_RAD, 0};
    return car->heading + side * lookahead_best_turn(car, range);
}

void assist_step(struct assist *assist, int side, const struct seat_car *car,
                 struct command *command)
{
    if (!applies(car)) {
        *assist = (struct assist){0};
    } else if (side) {
        *assist = (struct assist){.side = side, .ticks = FINISH_TICKS};
        /* The brake would end a boost, and spoil a handbrake turn. */
        const bool meant = car->state->boost.burning || command->buttons & COMMAND_HANDBRAKE;
        if (!meant && will_run_wide(car, side)) {
            command->throttle = 0;
            command->brake = COMMAND_FULL_PEDAL;
        }
    } else if (assist->ticks) {
        if (assist->ticks-- % UPDATE_TICKS == 0)
            assist->target = finishing_heading(car, assist->side);
        const double error = trig_wrap(assist->target - car->heading);
        if (assist->side * error > 0)
            command->steer = seat_car_steer(car, error);
    }
}
