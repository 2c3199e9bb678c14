#include "ai/steering.h"

/* The controller watches where the car will be this much later. */
#define PROJECT_S 0.35
#define LARGEST_ERROR_M 4.0
#define LARGEST_INTEGRAL 2.0
/* The wheel and pedals are set for the lane this far ahead, since the car responds late. */
#define PREVIEW_S 0.22
#define PREVIEW_FRACTION 0.3
#define SLIP_GAIN_PER_S 6.5
#define UNWIND_FRACTION 0.5
#define WIDEST_SLIDE 0.62
#define WASTED_GRIP 0.9
/* A car further than this from its lane drags the planned lane toward itself, so that it comes back
 * gently. */
#define MAX_OFFSET_M 1.0
#define STANDING_MPS 1.0
#define CRAWL_MPS 6.0
#define PEDAL_GAIN_PER_S 6.0
#define EARLY_THROTTLE_MPS 1.0
#define USUAL_BRAKING_MPS2 5.0
#define PROBE_OFF_LANE_M 2.0
#define PROBE_S 0.7
#define SEEK_TURNING_MPS 3.0
/* Once the wheel is turned this far, the handbrake goes on if the wheel lags by the second angle.
 * Unless the wheel must unwind by the third, it also goes on to slow the car, or to widen a slide
 * that is near the car's limit. */
#define HANDBRAKE_WHEEL_RAD 0.8
#define HANDBRAKE_LAG_RAD 2.2
#define HANDBRAKE_UNWINDING_RAD 0.1
#define HANDBRAKE_SLOWING_FRACTION 0.2
#define HANDBRAKE_SLIP_FRACTION 0.85

/* What a boost needs. It takes more to fire one than to keep it burning. */
struct boost_needs {
    double gain;  /* m/s more that the lane and the car's top speed allow */
    double slip;  /* the sine of the widest slide */
    double error; /* metres off the lane, at most */
};

static const struct boost_needs to_fire = {.gain = 6, .slip = 0.4, .error = 2.5};
static const struct boost_needs to_keep_burning = {.gain = 0.6, .slip = 0.65, .error = 3};

/* A car's state relative to its lane. Sideways measures are positive to the right. */
struct tracking {
    const struct car *car;
    const struct body *body;
    struct node here, ahead;
    double speed;
    double offset;      /* metres off the lane */
    double offset_rate; /* m/s away from it */
    double grip;        /* at this speed */
    double drag;        /* m/s2 that the slide is costing */
};

static void set_pedals(struct command *command, const struct car *car, double acceleration)
{
    const struct car_model *model = car->model;
    acceleration += CAR_GRAVITY_MPS2 * car->slope;
    const double effort = acceleration / car_surface(car)->traction * COMMAND_FULL_PEDAL;
    if (acceleration > 0)
        command->throttle =
            (uint8_t)int_clamp(int_round(effort / model->throttle), 1, COMMAND_FULL_PEDAL);
    else if (acceleration < -model->drag)
        command->brake = (uint8_t)int_min(int_round(-effort / model->brake), COMMAND_FULL_PEDAL);
}

/* The angle of slide that turns the path at `turning` radians a second. `response` is the rate for
 * a small angle, and the cube makes up for the grip that a wide one wastes. */
static double slip_for(double turning, double response)
{
    const double linear = real_clamp(turning / response, -WIDEST_SLIDE, WIDEST_SLIDE);
    return linear * (1 + WASTED_GRIP * linear * linear);
}

/* The acceleration to the right that brings the projected point back to the lane. */
static double pid_correction(double *integral, const struct gains *gains, double offset,
                             double speed, double acceleration)
{
    const double error = real_clamp(offset, -LARGEST_ERROR_M, LARGEST_ERROR_M) + PROJECT_S * speed;
    const double change = speed + PROJECT_S * acceleration;
    *integral = real_clamp(*integral + error * THINK_S, -LARGEST_INTEGRAL, LARGEST_INTEGRAL);
    return -(gains->kp * error + gains->ki * *integral + gains->kd * change);
}

/* The yaw rate that closes an error of heading, and leaves the wheel time to unwind. */
static double closing_yaw(const struct car_model *model, double error)
{
    const double rate = real_min(SLIP_GAIN_PER_S * fabs(error),
                                 sqrt(2 * UNWIND_FRACTION * model->wheel_turn * fabs(error)));
    return error < 0 ? -rate : rate;
}

/* Off its lane, a car slows for any wall that it is sliding toward. */
static double speed_for_walls(const struct world *world, int car, double speed)
{
    const struct body *body = &world->bodies[car];
    const struct segment path = {body->position, vec_step(body->position, body->velocity, PROBE_S)};
    const double clear = track_ray(world->track, world->progress[car].gate, path);
    return clear < 1 ? real_max(CRAWL_MPS, speed * clear) : HUGE_VAL;
}

static struct node find_lane(const struct lanes *lanes, struct line_position along, vec2 position,
                             struct lane_plan *plan)
{
    const struct node node = lanes_node(lanes, along, plan->lane);
    const double offset = line_offset(&node, position);
    if (fabs(offset) <= MAX_OFFSET_M)
        return node;
    plan->lane =
        real_lerp(lanes_lane_of(lanes, along, position), plan->lane, MAX_OFFSET_M / fabs(offset));
    return lanes_node(lanes, along, plan->lane);
}

static struct tracking measure_tracking(const struct lanes *lanes, const struct world *world,
                                        int car, struct lane_plan *plan)
{
    const struct body *body = &world->bodies[car];
    const struct line_position along = lanes_position_of(lanes, world, car);
    const double speed = real_max(vec_length(body->velocity), STANDING_MPS);
    lanes_ease_plan(plan, lanes, along, speed, THINK_S);
    const struct node here = find_lane(lanes, along, body->position, plan);
    const double shift = plan->sidestep * PREVIEW_S / lanes_lane_width(lanes, along, plan->lane);
    const double lane = real_clamp(plan->lane + shift, -1, 1);
    const double slide = car_slide(&world->cars[car], body);
    const double grip = car_grip(lanes->model, world->cars[car].surface, speed) *
                        car_light_grip(world->cars[car].lightness);
    return (struct tracking){
        .car = &world->cars[car],
        .body = body,
        .here = here,
        .ahead = lanes_node(lanes, lanes_advance(lanes, along, lane, speed * PREVIEW_S), lane),
        .speed = speed,
        .offset = line_offset(&here, body->position),
        .offset_rate = vec_cross(here.direction, body->velocity) - plan->sidestep,
        .grip = grip,
        .drag = (1 - lanes->model->slide_carry) * grip * slide * slide / speed,
    };
}

/* The yaw rate that holds the lane, for a car that is pushed at `push` m/s2 and whose boost leaves
 * it that fraction of its grip. */
static double find_yaw(double *integral, const struct gains *gains, const struct tracking *tracking,
                       double wanted_speed, double push, double boost_fraction)
{
    const vec2 velocity = tracking->body->velocity;
    const double speed = tracking->speed;
    const struct car_model *model = tracking->car->model;
    const double grip = tracking->grip * boost_fraction;
    const double response = grip + push / real_max(speed, CRAWL_MPS);
    const double next_speed =
        real_clamp(wanted_speed, speed - PREVIEW_S * (tracking->drag + USUAL_BRAKING_MPS2),
                   speed + PREVIEW_S * (push - tracking->drag));
    const double turning = speed * tracking->here.curvature;
    const double next_turning = next_speed * tracking->ahead.curvature;
    const double next_response =
        response + boost_fraction * tracking->ahead.grip * car_grip_fraction(model, next_speed) -
        boost_fraction * tracking->here.grip * car_grip_fraction(model, speed);
    const double slip_rate =
        (slip_for(next_turning, next_response) - slip_for(turning, response)) / PREVIEW_S;

    const double sideways = -car_slide(tracking->car, tracking->body) *
                            (grip * vec_dot(velocity, tracking->car->facing) + push) / speed;
    const double correction = car_agility(model, tracking->grip) *
                              pid_correction(integral, gains, tracking->offset,
                                             tracking->offset_rate, sideways - speed * turning);
    const double slip = slip_for(turning + correction / real_max(speed, CRAWL_MPS), response);
    return real_lerp(turning, next_turning, PREVIEW_FRACTION) + slip_rate +
           closing_yaw(model, slip - trig_between(velocity, tracking->car->facing));
}

static bool wants_handbrake(const struct tracking *tracking, double wheel, double acceleration)
{
    const struct car *car = tracking->car;
    const struct car_model *model = car->model;
    if (model->handbrake_yaw_fraction <= 1 || fabs(car->wheel) < HANDBRAKE_WHEEL_RAD)
        return false;
    const double lag = car->wheel < 0 ? car->wheel - wheel : wheel - car->wheel;
    const double slip = fabs(car_slide(car, tracking->body)) / tracking->speed;
    const bool needed =
        slip > HANDBRAKE_SLIP_FRACTION * model->slip_limit ||
        acceleration < model->throttle - HANDBRAKE_SLOWING_FRACTION * model->handbrake;
    return lag > (needed ? -HANDBRAKE_UNWINDING_RAD : HANDBRAKE_LAG_RAD);
}

static double projected_error(const struct tracking *tracking)
{
    return fabs(tracking->offset + PROJECT_S * tracking->offset_rate);
}

static bool can_boost(const struct tracking *tracking, const struct lane_plan *plan,
                      const struct boost_needs *needs)
{
    const struct car_model *model = tracking->car->model;
    const double speed = tracking->speed + needs->gain;
    const double grip =
        tracking->ahead.grip * car_grip_fraction(model, speed) * model->boost.grip_fraction;
    const double response = grip + (model->throttle + model->boost.push) / speed;
    struct lane_plan boosted = *plan;
    boosted.top = plan->boost_top;
    return speed < lanes_plan_speed(&boosted, &tracking->ahead) &&
           speed * fabs(tracking->ahead.curvature) < needs->slip * response &&
           projected_error(tracking) < needs->error;
}

/* Returns whether it will burn. */
static bool set_boost(struct command *command, const struct tracking *tracking,
                      const struct lane_plan *plan)
{
    if (tracking->car->boost.burning) {
        if (!can_boost(tracking, plan, &to_keep_burning))
            steering_stop_boost(tracking->car, command);
        return !command->brake;
    }
    if (!plan->boost || command->brake || !can_boost(tracking, plan, &to_fire))
        return false;
    command->buttons |= COMMAND_BOOST;
    return true;
}

void steering_stop_boost(const struct car *car, struct command *command)
{
    if (car->boost.burning && !command->brake)
        command->brake = 1;
}

struct command steering_follow(double *integral, const struct gains *gains,
                               const struct lanes *lanes, const struct world *world, int car,
                               struct lane_plan *plan)
{
    const struct car_model *model = world->cars[car].model;
    const struct tracking tracking = measure_tracking(lanes, world, car, plan);
    double wanted = real_min(lanes_plan_speed(plan, &tracking.ahead),
                             lanes_plan_speed(plan, &tracking.here) + EARLY_THROTTLE_MPS);
    if (projected_error(&tracking) > PROBE_OFF_LANE_M)
        wanted = real_min(wanted, speed_for_walls(world, car, tracking.speed));
    struct command command = {0};
    const double acceleration = (wanted - tracking.speed) * PEDAL_GAIN_PER_S + tracking.drag;
    /* The brake would reverse a car that has stopped. */
    if (wanted > tracking.speed || tracking.speed > STANDING_MPS)
        set_pedals(&command, tracking.car, acceleration);

    const bool boosting = set_boost(&command, &tracking, plan);
    const double push = car_surface(tracking.car)->traction * model->throttle * command.throttle /
                            COMMAND_FULL_PEDAL +
                        (boosting ? model->boost.push : 0);
    const double yaw = find_yaw(integral, gains, &tracking, wanted, push,
                                boosting ? model->boost.grip_fraction : 1);
    double wheel = yaw / car_yaw_gain(model, tracking.speed);
    if (wants_handbrake(&tracking, wheel, acceleration)) {
        command.buttons |= COMMAND_HANDBRAKE;
        wheel /= model->handbrake_yaw_fraction;
    }
    command.steer = car_steer_to_wheel(tracking.car, wheel, THINK_TICKS);
    return command;
}

struct command steering_seek(const struct world *world, int car, vec2 point, double speed)
{
    const struct car *state = &world->cars[car];
    const struct body *body = &world->bodies[car];
    const vec2 way = vec_unit(vec_sub(point, body->position));
    const double now = vec_length(body->velocity);
    /* Aim off against the slide, which would carry the car wide. */
    const vec2 slide = vec_step(body->velocity, way, -vec_dot(body->velocity, way));
    const vec2 aim = vec_step(way, slide, -1 / real_max(now, CRAWL_MPS));
    const double error = trig_between(state->facing, aim);
    const double aligned = real_max(0, vec_dot(state->facing, way));
    struct command command = {.steer = car_steer_to_heading(state, now, error, THINK_TICKS)};
    const double wanted = real_lerp(SEEK_TURNING_MPS, speed, aligned * aligned);
    if (state->reversing)
        command.throttle = COMMAND_FULL_PEDAL;
    else
        set_pedals(&command, state, (wanted - now) * PEDAL_GAIN_PER_S);
    return command;
}
