#include "driftty/game/car.h"

#include "driftty/game/rules.h"

#define HANDBRAKE_GRIP_SHARE 0.35
#define YAW_GAIN_AT_TOP 0.8
/* Low enough that a car which pushes against a wall can still be steered off it. */
#define ROLLING_MPS 0.02
/* A car that is carried forwards faster than this comes out of reverse. */
#define FORWARD_MPS 1.0
#define BOOST_TOP_SHARE 1.3
#define BOOST_MPS2 10.0
#define SPIN_RADPS TRIG_TURN
#define SPIN_SLOWING_MPS2 20.0
#define WALL_FRICTION 0.45
#define WALL_SCRAPE_MPS2 7.0
#define GEAR_SPAN_MPS (35 / KMH_PER_MPS)
/* Where the revs fall to on a shift into each gear. */
static const double gear_low_revs[CAR_GEARS] = {0, 0.42, 0.52, 0.6, 0.66};

const struct footing car_footings[SURFACES] = {
    [SURFACE_ASPHALT] = {.grip = 3.0, .traction = 1, .top = CAR_TOP_MPS, .slowing = 30},
    [SURFACE_GRASS] = {.grip = 2.4, .traction = 0.8, .top = 13, .slowing = 60},
    [SURFACE_SAND] = {.grip = 3.0, .traction = 0.6, .top = 9, .slowing = 70},
    [SURFACE_ICE] = {.grip = 1.0, .traction = 0.6, .top = CAR_TOP_MPS, .slowing = 30},
};

static void slow_by(struct body *body, double amount)
{
    const double speed = vec_length(body->velocity);
    body->velocity = speed > amount ? vec_scale(body->velocity, 1 - amount / speed) : vec(0, 0);
}

static void push(const struct car *car, struct body *body, double acceleration)
{
    body->velocity = vec_step(body->velocity, car->facing, acceleration * TICK_S);
}

static void pick_direction(struct car *car, const struct body *body, double speed)
{
    const double forward = vec_dot(body->velocity, car->facing);
    if (car->command.brake && !car->command.throttle && speed <= CAR_BRAKE_MPS2 * TICK_S)
        car->reversing = true;
    else if (forward > FORWARD_MPS || (car->command.throttle && forward >= 0))
        car->reversing = false;
}

static void work_pedals(const struct car *car, struct body *body, const struct footing *footing)
{
    const struct command command = car->command;
    const double throttle = footing->traction * command.throttle / COMMAND_FULL_PEDAL;
    const double brake = footing->traction * command.brake / COMMAND_FULL_PEDAL;
    push(car, body, throttle * CAR_THROTTLE_MPS2 + (car->boost_ticks ? BOOST_MPS2 : 0));

    double slowing = command.throttle || command.brake ? 0 : CAR_DRAG_MPS2;
    if (car->reversing)
        push(car, body, -brake * CAR_REVERSE_MPS2);
    else
        slowing += brake * CAR_BRAKE_MPS2;
    if (command.buttons & COMMAND_HANDBRAKE)
        slowing += footing->traction * CAR_HANDBRAKE_MPS2;
    if (slowing > 0)
        slow_by(body, slowing * TICK_S);
}

static double top_speed(const struct car *car, const struct footing *footing)
{
    if (car->reversing)
        return real_min(footing->top, CAR_REVERSE_TOP_MPS);
    const double top = car->oil_ticks ? real_min(footing->top, CAR_OILED_TOP_MPS) : footing->top;
    return car->boost_ticks ? top * BOOST_TOP_SHARE : top;
}

/* A car that was already too fast, off a boost or onto grass, sinks to the limit. */
static void limit_speed(struct body *body, double top, double before, double slowing)
{
    const double allowed = real_max(top, before - slowing * TICK_S);
    const double square = vec_dot(body->velocity, body->velocity);
    if (square > allowed * allowed)
        body->velocity = vec_scale(body->velocity, allowed / sqrt(square));
}

static void grip_sideways(const struct car *car, struct body *body, double grip)
{
    if (car->command.buttons & COMMAND_HANDBRAKE)
        grip *= HANDBRAKE_GRIP_SHARE;
    body->velocity =
        vec_step(body->velocity, vec_right(car->facing), -car_slide(car, body) * grip * TICK_S);
}

static void turn(struct car *car, double speed)
{
    const double steer = real_max((double)car->command.steer / COMMAND_FULL_STEER, -1);
    if (car->command.steer == 0)
        car->wheel = real_approach(car->wheel, 0, CAR_WHEEL_CENTRE_RADPS * TICK_S);
    else
        car->wheel = real_clamp(car->wheel + steer * CAR_WHEEL_TURN_RADPS * TICK_S,
                                -CAR_WHEEL_LOCK_RAD, CAR_WHEEL_LOCK_RAD);
    if (speed < ROLLING_MPS || car->wheel == 0)
        return;
    const double yaw = car->wheel * car_yaw_gain(speed);
    car_face(car, car->heading + (car->reversing ? -yaw : yaw) * TICK_S);
}

/* Spins last whole turns, so the car comes out pointing as it went in. */
static void spin(struct car *car, struct body *body)
{
    car->command = (struct command){0};
    car->wheel = 0;
    car_face(car, car->heading + SPIN_RADPS * TICK_S);
    slow_by(body, SPIN_SLOWING_MPS2 * TICK_S);
}

static void obey(struct car *car, struct body *body, struct command command)
{
    const struct footing *footing = &car_footings[car->surface];
    const double before = vec_length(body->velocity);
    car->command = command;
    pick_direction(car, body, before);
    work_pedals(car, body, footing);
    limit_speed(body, top_speed(car, footing), before, footing->slowing);
    grip_sideways(car, body, footing->grip);
    turn(car, vec_length(body->velocity));
}

static void count_down(int *ticks)
{
    *ticks -= *ticks > 0;
}

void car_face(struct car *car, double heading)
{
    car->heading = trig_wrap(heading);
    car->facing = trig_direction(car->heading);
}

void car_drive(struct car *car, struct body *body, struct command command)
{
    if (car->spin_ticks)
        spin(car, body);
    else
        obey(car, body, command);
    count_down(&car->boost_ticks);
    count_down(&car->oil_ticks);
    count_down(&car->spin_ticks);
    count_down(&car->ghost_ticks);
    count_down(&car->wall_ticks);
}

void car_scrape(struct body *body, vec2 normal, double closing)
{
    const vec2 tangent = vec_right(normal);
    const double along = vec_dot(body->velocity, tangent);
    /* The steady scrape fades at a crawl, so that a car can always be driven off a wall. */
    const double scrape = real_min(WALL_SCRAPE_MPS2, fabs(along) / 2) * TICK_S;
    const double left = real_approach(along, 0, WALL_FRICTION * closing + scrape);
    body->velocity = vec_step(body->velocity, tangent, left - along);
}

double car_yaw_gain(double speed)
{
    return real_lerp(1, YAW_GAIN_AT_TOP, real_min(speed / CAR_TOP_MPS, 1));
}

int car_gear(double speed)
{
    return int_clamp(1 + int_floor(speed / GEAR_SPAN_MPS), 1, CAR_GEARS);
}

double car_revs(double speed)
{
    const int below = car_gear(speed) - 1;
    return real_lerp(gear_low_revs[below], 1, speed / GEAR_SPAN_MPS - below);
}
