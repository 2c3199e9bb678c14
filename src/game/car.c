#include "driftty/game/car.h"

#include "driftty/game/rules.h"

/* Low enough that a car which pushes against a wall can still be steered off it. */
#define ROLLING_MPS 0.02
/* A car that is carried forwards faster than this comes out of reverse. */
#define FORWARD_MPS 1.0
/* A car turns less and less into a slide over this much of the slip's sine, up to its limit. A
 * slow one turns freely. */
#define SLIP_BAND_SINE 0.25
#define FREE_TURN_MPS 10.0
#define LIMITED_TURN_MPS 22.0
/* Below this speed a slope pulls less and less, so that a car at rest stays there. */
#define FULL_PULL_MPS 6.0
#define SPIN_RADPS TRIG_TURN
#define SPIN_SLOWING_MPS2 20.0
/* Near the heading that it is steered to, the wheel is this many times the error. */
#define SETTLE_GAIN 9.0
/* The fraction of the wheel's speed that unwinding counts on. */
#define UNWIND_FRACTION 0.8

static void slow_by(struct body *body, double amount)
{
    const double speed = vec_length(body->velocity);
    body->velocity = speed > amount ? vec_scale(body->velocity, 1 - amount / speed) : vec(0, 0);
}

static void push(const struct car *car, struct body *body, double amount)
{
    body->velocity = vec_step(body->velocity, car->facing, amount);
}

static void pick_direction(struct car *car, const struct body *body, double speed)
{
    const double forward = vec_dot(body->velocity, car->facing);
    if (car->command.brake && !car->command.throttle && speed <= car->model->brake * TICK_S)
        car->reversing = true;
    else if (forward > FORWARD_MPS || (car->command.throttle && forward >= 0))
        car->reversing = false;
}

/* m/s2 from the Thunder item, the boost and a slipstream. */
static double extra_push(const struct car *car, double throttle)
{
    const struct car_model *model = car->model;
    return (car->thunder_ticks ? model->thunder : 0) +
           (car->boost.burning ? model->boost.push : 0) +
           throttle * car->slipstream * CAR_SLIPSTREAM_MPS2;
}

static void apply_pedals(const struct car *car, struct body *body,
                         const struct surface_grip *surface, double dt)
{
    const struct car_model *model = car->model;
    const struct command command = car->command;
    const double throttle = surface->traction * command.throttle / COMMAND_FULL_PEDAL;
    const double brake = surface->traction * command.brake / COMMAND_FULL_PEDAL;
    push(car, body, (throttle * model->throttle + extra_push(car, throttle)) * dt);

    double slowing = command.throttle || command.brake ? 0 : model->drag;
    if (car->reversing)
        push(car, body, -brake * model->reverse * dt);
    else
        slowing += brake * model->brake;
    if (command.buttons & COMMAND_HANDBRAKE)
        slowing += surface->traction * model->handbrake;
    if (slowing > 0)
        slow_by(body, slowing * dt);
}

/* Only along the way that it travels: a road that leans to one side does not steer the car. */
static void pull_downhill(const struct car *car, struct body *body, double speed, double dt)
{
    const double gain = -CAR_GRAVITY_MPS2 * car->slope * dt / real_max(speed, FULL_PULL_MPS);
    body->velocity = vec_scale(body->velocity, 1 + gain);
}

/* On its surface and slope, with any oil, Thunder, boost and slipstream. */
static double top_speed(const struct car *car)
{
    const struct car_model *model = car->model;
    const struct surface_grip *surface = car_surface(car);
    if (car->reversing)
        return real_min(surface->top, model->reverse_top);
    const double top = car->oil_ticks ? real_min(surface->top, model->oiled_top) : surface->top;
    const double fraction = real_max(car->thunder_ticks ? model->thunder_top_fraction : 1,
                                     car->boost.burning ? model->boost.top_fraction : 1);
    return top * (fraction + car->slipstream * CAR_SLIPSTREAM_TOP_FRACTION) *
           car_top_fraction(car->slope);
}

/* A car that was already too fast, off a boost or onto grass, slows gradually to the limit. */
static void limit_speed(struct body *body, double top, double before, double loss)
{
    const double allowed = real_max(top, before - loss);
    const double square = vec_dot(body->velocity, body->velocity);
    if (square > allowed * allowed)
        body->velocity = vec_scale(body->velocity, allowed / sqrt(square));
}

static void grip_sideways(const struct car *car, struct body *body, double dt)
{
    const double before = vec_length(body->velocity);
    const double grip = car_grip_now(car, before);
    body->velocity =
        vec_step(body->velocity, vec_right(car->facing), -car_slide(car, body) * grip * dt);
    const double after = vec_length(body->velocity);
    if (after > ROLLING_MPS)
        body->velocity =
            vec_scale(body->velocity, 1 + car->model->slide_carry * (before / after - 1));
}

/* What scales the yaw: more under the handbrake, and less as a slide nears the model's limit. */
static double yaw_fraction(const struct car *car, const struct body *body, double speed)
{
    const struct car_model *model = car->model;
    if (car->command.buttons & COMMAND_HANDBRAKE)
        return model->handbrake_yaw_fraction;
    if (model->slip_limit == 0 || speed <= FREE_TURN_MPS)
        return 1;
    const double slip = (car->wheel < 0 ? 1 : -1) * car_slide(car, body) / speed;
    const double limited =
        real_min((speed - FREE_TURN_MPS) / (LIMITED_TURN_MPS - FREE_TURN_MPS), 1);
    return real_lerp(1, real_clamp((model->slip_limit - slip) / SLIP_BAND_SINE, 0, 1), limited);
}

static void turn(struct car *car, const struct body *body, double dt)
{
    const double speed = vec_length(body->velocity);
    const struct car_model *model = car->model;
    const double steer = real_max((double)car->command.steer / COMMAND_FULL_STEER, -1);
    if (car->command.steer == 0)
        car->wheel = real_approach(car->wheel, 0, model->wheel_centre * dt);
    else
        car->wheel = real_clamp(car->wheel + steer * model->wheel_turn * dt, -model->wheel_lock,
                                model->wheel_lock);
    if (speed < ROLLING_MPS || car->wheel == 0)
        return;
    const double yaw = car->wheel * car_yaw_gain(model, speed) * yaw_fraction(car, body, speed);
    car_face(car, car->heading + (car->reversing ? -yaw : yaw) * dt);
}

/* Spins last whole turns, so the car comes out pointing as it went in. */
static void spin(struct car *car, struct body *body)
{
    car->command = (struct command){0};
    car->wheel = 0;
    car_face(car, car->heading + SPIN_RADPS * TICK_S);
    slow_by(body, SPIN_SLOWING_MPS2 * TICK_S);
}

void car_apply(struct car *car, struct body *body, struct command command, double dt)
{
    const struct surface_grip *surface = car_surface(car);
    const double before = vec_length(body->velocity);
    car->command = command;
    pick_direction(car, body, before);
    pull_downhill(car, body, before, dt);
    apply_pedals(car, body, surface, dt);
    limit_speed(body, top_speed(car), before, surface->slowing * dt);
    grip_sideways(car, body, dt);
    turn(car, body, dt);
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
        car_apply(car, body, command, TICK_S);
    count_down(&car->thunder_ticks);
    count_down(&car->oil_ticks);
    count_down(&car->spin_ticks);
    count_down(&car->no_collision_ticks);
    count_down(&car->wall_ticks);
}

void car_scrape(const struct car_model *model, struct body *body, vec2 normal, double closing)
{
    const vec2 tangent = vec_right(normal);
    const double along = vec_dot(body->velocity, tangent);
    /* The steady scrape fades at a crawl, so that a car can always be driven off a wall. */
    const double scrape = real_min(model->wall_scrape, fabs(along) / 2) * TICK_S;
    const double left = real_approach(along, 0, model->wall_friction * closing + scrape);
    body->velocity = vec_step(body->velocity, tangent, left - along);
}

double car_grip_fraction(const struct car_model *model, double speed)
{
    const struct grip_fade *fade = &model->fade;
    if (fade->loss == 0)
        return 1;
    return 1 - fade->loss * real_clamp((speed - fade->from) / (fade->to - fade->from), 0, 1);
}

double car_grip_now(const struct car *car, double speed)
{
    double grip = car_grip(car->model, car->surface, speed) * car_light_grip(car->lightness);
    if (car->boost.burning)
        grip *= car->model->boost.grip_fraction;
    if (car->command.buttons & COMMAND_HANDBRAKE)
        grip *= car->model->handbrake_grip_fraction;
    return grip;
}

double car_yaw_gain(const struct car_model *model, double speed)
{
    return real_lerp(1, model->yaw_gain_at_top, real_min(speed / model->top, 1));
}

double car_engine_load(const struct car *car)
{
    const int pedal = car->reversing ? car->command.brake : car->command.throttle;
    return car->thunder_ticks || car->boost.burning ? 1 : (double)pedal / COMMAND_FULL_PEDAL;
}

int8_t car_steer_to_wheel(const struct car *car, double wheel, int ticks)
{
    const struct car_model *model = car->model;
    const double seconds = ticks * TICK_S;
    const double change = wheel - car->wheel;
    const double centred = real_approach(car->wheel, 0, model->wheel_centre * seconds);
    const double fraction = real_clamp(change / (model->wheel_turn * seconds), -1, 1);
    const double turned = car->wheel + fraction * model->wheel_turn * seconds;
    if (fabs(centred - wheel) <= fabs(turned - wheel) + 1e-3)
        return 0;
    const int steer = int_round(fraction * COMMAND_FULL_STEER);
    /* To hold the wheel still takes the least steer that there is: none would let it go. */
    return (int8_t)(steer ? steer : change < 0 ? -1 : 1);
}

int8_t car_steer_to_heading(const struct car *car, double speed, double error, int ticks)
{
    const struct car_model *model = car->model;
    const double gain =
        car_yaw_gain(model, speed) * (car_is_rotated(car) ? model->handbrake_yaw_fraction : 1);
    const double stoppable = sqrt(2 * UNWIND_FRACTION * model->wheel_turn * fabs(error) / gain);
    const double wheel =
        real_min(real_min(stoppable, SETTLE_GAIN * fabs(error)), model->wheel_lock);
    return car_steer_to_wheel(car, (error < 0) != car->reversing ? -wheel : wheel, ticks);
}
