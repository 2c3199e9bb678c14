#include "driftty/ai/steering.h"

#include "driftty/ai/heading.h"
#include "driftty/ai/pace.h"
#include "driftty/track/query.h"

#define PROJECT_S 0.35
/* The wheel is set for the bend between these times ahead. */
#define BEND_LEAD_SHARE 0.3
#define FAR_S 0.22
#define SLIP_GAIN 6.5
#define UNWIND_SHARE 0.5
/* A car further than this from its lane takes the lane with it, so that it comes back gently. */
#define LEASH_M 1.0
#define LARGEST_ERROR_M 4.0
#define LARGEST_INTEGRAL 2.0
#define WIDEST_SLIDE 0.62
#define CRAWL_MPS 6.0
#define PEDAL_PER_S 6.0
#define PROBE_S 0.7
#define SEEK_LEAD_S 0.25
#define SEEK_TURNING_MPS 3.0

static void work_pedals(struct command *command, const struct car *car, double acceleration)
{
    const double effort = acceleration / car_footings[car->surface].traction * COMMAND_FULL_PEDAL;
    if (acceleration > 0)
        command->throttle =
            (uint8_t)int_clamp(int_round(effort / CAR_THROTTLE_MPS2), 1, COMMAND_FULL_PEDAL);
    else if (acceleration < -CAR_DRAG_MPS2)
        command->brake = (uint8_t)int_min(int_round(-effort / CAR_BRAKE_MPS2), COMMAND_FULL_PEDAL);
}

/* The angle of slide that turns the path at `turning` radians a second. `response` is the rate for
 * a small angle, and the cube makes up for the grip that a wide one wastes. */
static double slip_for(double turning, double response)
{
    const double linear = real_clamp(turning / response, -WIDEST_SLIDE, WIDEST_SLIDE);
    return linear * (1 + 0.9 * linear * linear);
}

/* The acceleration to the right that brings the projected point back to the lane. */
static double correct(struct steering *steering, const struct gains *gains, double offset,
                      double speed, double acceleration)
{
    const double error = real_clamp(offset, -LARGEST_ERROR_M, LARGEST_ERROR_M) + PROJECT_S * speed;
    const double change = speed + PROJECT_S * acceleration;
    steering->integral =
        real_clamp(steering->integral + error * THINK_S, -LARGEST_INTEGRAL, LARGEST_INTEGRAL);
    return -(gains->kp * error + gains->ki * steering->integral + gains->kd * change);
}

/* The yaw rate that closes an error of heading, and leaves the wheel time to unwind. */
static double closing_yaw(double error)
{
    const double rate = real_min(SLIP_GAIN * fabs(error),
                                 sqrt(2 * UNWIND_SHARE * CAR_WHEEL_TURN_RADPS * fabs(error)));
    return error < 0 ? -rate : rate;
}

/* Off its lane, a car slows for any wall that it is sliding toward. */
static double probe(const struct world *world, int car, double speed)
{
    const struct body *body = &world->bodies[car];
    const struct segment path = {body->position, vec_step(body->position, body->velocity, PROBE_S)};
    const double clear = track_ray(world->track, path);
    return clear < 1 ? real_max(CRAWL_MPS, speed * clear) : skill_limit.top;
}

static struct node find_lane(const struct course *course, struct place place, vec2 position,
                             struct intent *intent)
{
    const struct node node = course_node(course, place, intent->lane);
    const double offset = vec_cross(node.direction, vec_sub(position, node.at));
    if (fabs(offset) <= LEASH_M)
        return node;
    intent->lane =
        real_lerp(course_lane_of(course, place, position), intent->lane, LEASH_M / fabs(offset));
    return course_node(course, place, intent->lane);
}

struct command steering_follow(struct steering *steering, const struct gains *gains,
                               const struct course *course, const struct world *world, int car,
                               struct intent *intent)
{
    const struct car *state = &world->cars[car];
    const struct body *body = &world->bodies[car];
    const struct footing *footing = &car_footings[state->surface];
    const struct place place = course_place_of(course, world, car);
    const double speed = real_max(vec_length(body->velocity), 1);
    intent_ease(intent, course, place, speed, THINK_S);
    const struct node here = find_lane(course, place, body->position, intent);
    const double lane_ahead = real_clamp(
        intent->lane + intent->sidestep * FAR_S / course_lane_width(course, place, intent->lane),
        -1, 1);
    const struct node ahead =
        course_node(course, course_advance(course, place, lane_ahead, speed * FAR_S), lane_ahead);
    const double offset = vec_cross(here.direction, vec_sub(body->position, here.at));
    const double drift = vec_cross(here.direction, body->velocity) - intent->sidestep;
    const double slip = trig_between(body->velocity, state->facing);
    const double slide = car_slide(state, body);

    double wanted = real_min(intent_speed(intent, &ahead), intent_speed(intent, &here) + 1);
    if (fabs(offset + PROJECT_S * drift) > 2 * LEASH_M)
        wanted = real_min(wanted, probe(world, car, speed));
    const double drag = footing->grip * slide * slide / speed;
    struct command command = {0};
    work_pedals(&command, state, (wanted - speed) * PEDAL_PER_S + drag);

    const double push =
        footing->traction * CAR_THROTTLE_MPS2 * command.throttle / COMMAND_FULL_PEDAL;
    const double response = footing->grip + push / real_max(speed, CRAWL_MPS);
    const double sideways =
        -slide * (footing->grip * vec_dot(body->velocity, state->facing) + push) / speed;
    const double turning = speed * here.curvature;
    const double later =
        real_clamp(wanted, speed - FAR_S * (drag + 5), speed + FAR_S * (push - drag)) *
        ahead.curvature;
    const double correction = correct(steering, gains, offset, drift, sideways - speed * turning) *
                              footing->grip / car_footings[SURFACE_ASPHALT].grip;
    const double slip_wanted =
        slip_for(turning + correction / real_max(speed, CRAWL_MPS), response);
    const double slip_rate =
        (slip_for(later, response + ahead.grip - here.grip) - slip_for(turning, response)) / FAR_S;
    const double yaw =
        real_lerp(turning, later, BEND_LEAD_SHARE) + slip_rate + closing_yaw(slip_wanted - slip);
    command.steer = heading_turn_wheel(state, yaw / car_yaw_gain(speed), THINK_TICKS);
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
    struct command command = {.steer = heading_steer(state, now, error, THINK_TICKS)};
    const double wanted = real_lerp(SEEK_TURNING_MPS, speed, aligned * aligned);
    if (state->reversing)
        command.throttle = COMMAND_FULL_PEDAL;
    else
        work_pedals(&command, state, (wanted - now) * PEDAL_PER_S);
    return command;
}
