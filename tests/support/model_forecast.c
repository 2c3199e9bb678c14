#include "support/model_forecast.h"

#include <stdlib.h>

#include "driftty/ai/rivals.h"
#include "driftty/base/memory.h"
#include "driftty/game/car.h"

#define SPEED_WORTH_S 0.35
#define CHARGE_WORTH_M 30.0
/* After meeting a wall, a car is taken to keep this fraction of its speed and charge. */
#define CRASH_FRACTION 0.5
#define SLIDE_MOST_S 0.5
/* A little under 1, so that a car which runs along a wall has not met it. */
#define WALL_GAP_FRACTION 0.95
#define PROGRESS_AHEAD_M 25.0
#define COAST_S 0.5
/* The drives are rough, so they count for this much, and plain momentum for the rest. */
#define DRIVE_WEIGHT 0.35
#define FINISHED_M 1e9

enum { STEP_TICKS = 12, STEPS = 14 };
#define STEP_S (STEP_TICKS * TICK_S)

struct model_forecast {
    const struct track *track;
    vec2 *line;
    double *distances; /* along the line to each gate, and then its whole length */
    double charge_worth;
};

/* One way of driving on: toward the racing line so far ahead, after braking for so many steps. */
struct style {
    double range;
    int braking;
};

static const struct style STYLES[] = {{45, 0}, {28, 0}, {15, 0}, {25, 5}};

static vec2 line_at(const struct model_forecast *forecast, int gate)
{
    return forecast->line[int_wrap(gate, forecast->track->gate_count)];
}

struct model_forecast *model_forecast_new(const struct track *track, const struct car_model *model,
                                          bool may_boost)
{
    struct model_forecast *forecast = MEMORY_NEW(struct model_forecast, 1);
    *forecast = (struct model_forecast){track, racing_line_find(track, model),
                                        MEMORY_NEW(double, track->gate_count + 1),
                                        may_boost ? CHARGE_WORTH_M : 0};
    for (int gate = 0; gate < track->gate_count; gate++)
        forecast->distances[gate + 1] =
            forecast->distances[gate] +
            vec_distance(line_at(forecast, gate), line_at(forecast, gate + 1));
    return forecast;
}

void model_forecast_free(struct model_forecast *forecast)
{
    free(forecast->line);
    free(forecast->distances);
    free(forecast);
}

static double line_distance(const struct model_forecast *forecast, int gate)
{
    const int count = forecast->track->gate_count;
    const int within = int_wrap(gate, count);
    const int lap = (gate - within) / count;
    return lap * forecast->distances[count] + forecast->distances[within];
}

/* The first gate whose point on the line is that far past this one's. */
static int gate_past(const struct model_forecast *forecast, int gate, double metres)
{
    const double goal = line_distance(forecast, gate) + metres;
    while (line_distance(forecast, gate) < goal)
        gate++;
    return gate;
}

/* Along the racing line, since the centre line would flatter a car on the inside of a corner. */
static double progress_of(const struct model_forecast *forecast, int gate, vec2 at)
{
    const int ahead = gate_past(forecast, gate, PROGRESS_AHEAD_M);
    return line_distance(forecast, ahead) - vec_distance(at, line_at(forecast, ahead));
}

static int8_t steer_for_line(const struct model_forecast *forecast, const struct car *car,
                             const struct body *body, int gate, double range)
{
    const double speed = vec_length(body->velocity);
    const double slide_time = real_min(1 / car_grip(car->model, car->surface, speed), SLIDE_MOST_S);
    const vec2 settle = vec_step(body->position, body->velocity, slide_time);
    const vec2 aim = line_at(forecast, gate_past(forecast, gate, speed * slide_time + range));
    return car_steer_to_heading(car, speed, trig_between(car->facing, vec_sub(aim, settle)),
                                STEP_TICKS);
}

static double drive_on(const struct model_forecast *forecast, const struct world *world,
                       struct style style)
{
    const struct track *track = forecast->track;
    struct car car = world->cars[0];
    struct body body = world->bodies[0];
    int gate = world->progress[0].gate;
    double onward = SPEED_WORTH_S;
    for (int step = 0; step < STEPS; step++) {
        struct command command = {.steer =
                                      steer_for_line(forecast, &car, &body, gate, style.range)};
        *(step < style.braking ? &command.brake : &command.throttle) = COMMAND_FULL_PEDAL;
        car.boost.burning &= !command.brake && car.boost.charge > 0;
        if (car.boost.burning)
            car.boost.charge =
                real_approach(car.boost.charge, 0, STEP_S / car.model->boost.burn_time);
        const vec2 before = body.velocity;
        car_apply(&car, &body, command, STEP_S);
        const vec2 next = vec_step(body.position, vec_add(before, body.velocity), STEP_S / 2);
        if (track_near_wall(track, gate, next, car.model->radius * WALL_GAP_FRACTION)) {
            onward = (onward + (STEPS - step) * STEP_S) * CRASH_FRACTION;
            car.boost.charge *= CRASH_FRACTION;
            break;
        }
        body.position = next;
        track_follow(track, &gate, next);
        car.surface = track_surface(track, gate, next);
    }
    const vec2 way = vec_unit(
        vec_sub(line_at(forecast, gate_past(forecast, gate, PROGRESS_AHEAD_M)), body.position));
    return progress_of(forecast, gate, body.position) + vec_dot(body.velocity, way) * onward +
           car.boost.charge * forecast->charge_worth;
}

/* With no steering at all, as far as the first wall. */
static double coast_on(const struct model_forecast *forecast, const struct world *world)
{
    const struct body *body = &world->bodies[0];
    const struct segment way = {body->position, vec_step(body->position, body->velocity, COAST_S)};
    int gate = world->progress[0].gate;
    const vec2 at = vec_lerp(way.a, way.b, track_ray(world->track, gate, way));
    track_follow(world->track, &gate, at);
    return progress_of(forecast, gate, at) + world_speed(world, 0) * SPEED_WORTH_S +
           world->cars[0].boost.charge * forecast->charge_worth;
}

double model_forecast_score(const struct model_forecast *forecast, const struct world *world,
                            bool may_brake)
{
    if (world->progress[0].car_state == CAR_FINISHED)
        return FINISHED_M - world->progress[0].lap_began;
    double best = -INFINITY;
    for (int i = 0; i < COUNT_OF(STYLES); i++)
        if (may_brake || !STYLES[i].braking)
            best = real_max(best, drive_on(forecast, world, STYLES[i]));
    return real_lerp(coast_on(forecast, world), best, DRIVE_WEIGHT);
}
