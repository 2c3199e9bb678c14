#include "input/seat.h"

#include <string.h>

#include "driftty/ai/wheel.h"
#include "driftty/track/query.h"
#include "input/lookahead.h"

/* A car pressed against a wall still trembles a little. */
#define AT_REST_MPS 1.5
/* A pointer on top of the car gives no direction. */
#define POINTER_NEAREST_M 4.0
#define AIM_TILT 0.4
/* The share of a stick's steering that is linear; the rest is cubic, for a fine middle. */
#define STICK_LINEAR_SHARE 0.55
#define CALM_WHEEL_RAD (2 * TRIG_DEGREE)
/* A turn of more than this goes whichever way has more room. */
#define ABOUT_TURN_RAD (170 * TRIG_DEGREE)
#define ABOUT_TURN_ROOM_M 30.0
/* The road may trim a compass heading by this much, if that runs within 44 degrees of it. */
#define ALONG_ROAD_COSINE 0.72
#define TRIM_RAD (22.5 * TRIG_DEGREE)

enum { TRIM_TICKS = TICKS_PER_SECOND / 20 };

static bool steering_pressed(const struct button *buttons)
{
    return buttons[ACTION_LEFT].presses || buttons[ACTION_RIGHT].presses;
}

static double room_beside(const struct world *world, int car, int side)
{
    const vec2 from = world->bodies[car].position;
    const vec2 to = vec_step(from, vec_right(world->cars[car].facing), side * ABOUT_TURN_ROOM_M);
    return track_ray(world->track, (struct segment){from, to});
}

static int8_t steer_toward(const struct world *world, int car, vec2 way)
{
    const struct car *state = &world->cars[car];
    double error = trig_between(state->facing, way);
    if (fabs(error) > ABOUT_TURN_RAD) {
        const double lean = room_beside(world, car, 1) - room_beside(world, car, -1);
        error = state->wheel + lean < 0 ? -ABOUT_TURN_RAD : ABOUT_TURN_RAD;
    }
    return wheel_steer(state, world_speed(world, car), error, 1);
}

static int8_t steer_to_share(const struct car *car, double share)
{
    if (share == 0)
        return 0;
    return wheel_turn_to(car, share * car->model->wheel_lock, 1);
}

static struct command latched_pedals(struct seat *seat, const struct world *world, int car)
{
    const bool racing = world_time(world) >= 0;
    /* Someone who steers a standing car has forgotten the throttle. */
    if (seat->latch == LATCH_NONE && !seat->pad_pedals && racing && steering_pressed(seat->keys))
        seat->latch = LATCH_FORWARD;
    return pedals_latched(&seat->latch, seat->keys,
                          racing && world_speed(world, car) < AT_REST_MPS);
}

static struct command drive_hold(struct seat *seat, const struct world *world, int car)
{
    /* Without releases the throttle cannot be held while steering, so it latches here too. */
    const struct button *throttle = &seat->keys[ACTION_THROTTLE];
    const bool plain = throttle->active ? !throttle->exact : seat->latch == LATCH_REVERSE;
    struct command command =
        plain ? latched_pedals(seat, world, car) : pedals_held(&seat->latch, seat->keys);
    const double share = axis_step(&seat->key_axis, world->cars[car].model,
                                   &seat->keys[ACTION_LEFT], &seat->keys[ACTION_RIGHT]);
    command.steer = steer_to_share(&world->cars[car], share);
    return command;
}

static struct command drive_guided(struct seat *seat, const struct world *world, int car)
{
    struct command command = latched_pedals(seat, world, car);
    /* Keys that are tried on the grid must not send the car off it sideways. */
    if (world_time(world) >= 0)
        command.steer = guided_step(&seat->guided, seat->keys, world, car);
    return command;
}

/* Eight headings are too few for a road, so the road picks among those that round to this one. */
static double trim_to_road(const struct world *world, int car, vec2 way)
{
    if (world->track->gate_count == 0)
        return 0;
    const struct road_ahead road_ahead = lookahead_road(world, car, 1);
    if (real_max(vec_dot(vec_unit(way), road_ahead.near.direction),
                 vec_dot(vec_unit(way), road_ahead.far.direction)) < ALONG_ROAD_COSINE)
        return 0;
    const double turn = trig_between(world->cars[car].facing, way);
    const struct turn_range range = {1, turn - TRIM_RAD, turn, turn + TRIM_RAD};
    return lookahead_best_turn(world, car, range) - turn;
}

static struct command drive_point(struct seat *seat, const struct world *world, int car)
{
    const bool pressed = point_steering_step(&seat->compass, seat->keys);
    if (pressed)
        seat->latch = LATCH_FORWARD;
    const struct button only_handbrake[DRIVING_ACTIONS] = {[ACTION_HANDBRAKE] =
                                                               seat->keys[ACTION_HANDBRAKE]};
    struct command command = pedals_latched(&seat->latch, only_handbrake, false);
    if (vec_length(seat->compass.way) == 0)
        return command;
    if (pressed || world->tick % TRIM_TICKS == 0)
        seat->trim = trim_to_road(world, car, seat->compass.way);
    command.steer =
        steer_toward(world, car, trig_direction(trig_angle(seat->compass.way) + seat->trim));
    return command;
}

/* The keys steer as in guided until the mouse moves, so nobody is stranded without one. */
static struct command drive_mouse(struct seat *seat, const struct world *world, int car)
{
    struct pointer *pointer = &seat->pointer;
    if (steering_pressed(seat->keys))
        pointer->steers = false;
    if (!pointer->known || !pointer->steers)
        return drive_guided(seat, world, car);

    seat->guided = (struct guided){0};
    if (seat->latch == LATCH_NONE && seat->keys[ACTION_USE].presses)
        seat->latch = LATCH_FORWARD;
    struct command command = latched_pedals(seat, world, car);
    const vec2 way = vec_sub(pointer->at, world->bodies[car].position);
    if (vec_length(way) > POINTER_NEAREST_M)
        command.steer = steer_toward(world, car, way);
    return command;
}

static struct command (*const SCHEMES[STEERINGS])(struct seat *, const struct world *, int) = {
    [STEERING_HOLD] = drive_hold,
    [STEERING_GUIDED] = drive_guided,
    [STEERING_POINT] = drive_point,
    [STEERING_MOUSE] = drive_mouse,
};

static void forget_lanes(struct seat *seat)
{
    seat->guided = (struct guided){0};
    seat->compass = (struct point_steering){0};
}

static uint8_t pedal_of(double share, uint8_t least)
{
    return (uint8_t)int_max(int_round(share * COMMAND_FULL_PEDAL), least);
}

/* A gamepad works the wheel and the pedals directly, and overrules the keys while it does. */
static void add_pad(struct seat *seat, const struct car *car, struct command *command)
{
    const struct analogue *analogue = &seat->analogue;
    const struct button *buttons = seat->pad_buttons;
    const double tilt = analogue->steer;
    const double by_buttons =
        axis_step(&seat->pad_axis, car->model, &buttons[ACTION_LEFT], &buttons[ACTION_RIGHT]);
    const double share =
        tilt == 0 ? by_buttons : real_lerp(tilt * tilt * tilt, tilt, STICK_LINEAR_SHARE);
    if (share != 0) {
        command->steer = steer_to_share(car, share);
        seat->pointer.steers = false;
        forget_lanes(seat);
    }

    enum latch none = LATCH_NONE;
    const struct command pressed = pedals_held(&none, buttons);
    const uint8_t throttle = pedal_of(analogue->throttle, pressed.throttle);
    const uint8_t brake = pedal_of(analogue->brake, pressed.brake);
    command->buttons |= pressed.buttons;
    seat->pad_pedals &= seat->latch == LATCH_NONE;
    if (throttle || brake) {
        command->throttle = throttle;
        command->brake = brake;
        seat->latch = LATCH_NONE;
        seat->pad_pedals = true;
    }
}

static bool asks_for(const struct seat *seat, enum action action)
{
    return button_pulse(&seat->keys[action], TICK_S / 2) ||
           button_pulse(&seat->pad_buttons[action], TICK_S / 2);
}

static void add_aim(const struct seat *seat, vec2 from, struct command *command)
{
    const struct pointer *pointer = &seat->pointer;
    vec2 way = seat->analogue.aim;
    if (vec_length(way) < AIM_TILT) {
        if (!pointer->known || pointer->aim_left <= 0)
            return;
        way = vec_sub(pointer->at, from);
    }
    const int steps = int_round(trig_angle(way) / TRIG_TURN * COMMAND_AIM_STEPS);
    command->aim = (uint8_t)int_wrap(steps, COMMAND_AIM_STEPS);
    command->buttons |= COMMAND_AIM;
}

/* A turn ends when the car does not obey: it is spinning, or the autopilot has it. A rescue ends
 * one too, and the car drives off forwards. */
static void notice_mishaps(struct seat *seat, const struct car *car)
{
    if (car->command.steer != seat->steer)
        seat->guided = (struct guided){0};
    if (car->rescues > seat->rescues) {
        forget_lanes(seat);
        seat->keys[ACTION_BRAKE].active = false;
        if (seat->latch == LATCH_REVERSE)
            seat->latch = LATCH_FORWARD;
    }
    seat->rescues = car->rescues;
}

struct command seat_step(struct seat *seat, const struct world *world, int car)
{
    notice_mishaps(seat, &world->cars[car]);
    struct command command = SCHEMES[seat->steering](seat, world, car);
    add_pad(seat, &world->cars[car], &command);
    if (asks_for(seat, ACTION_RESCUE))
        command.buttons |= COMMAND_RESCUE;
    if (asks_for(seat, ACTION_USE)) {
        command.buttons |= COMMAND_USE;
        if (modes[world->rules.mode].has_guns)
            add_aim(seat, world->bodies[car].position, &command);
    }

    for (int action = 0; action < DRIVING_ACTIONS; action++) {
        button_age(&seat->keys[action]);
        button_age(&seat->pad_buttons[action]);
    }
    seat->pointer.aim_left -= TICK_S;
    seat->steer = command.steer;
    return command;
}

bool seat_is_calm(const struct seat *seat, const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    const bool turning = button_may_be_down(&seat->keys[ACTION_LEFT]) ||
                         button_may_be_down(&seat->keys[ACTION_RIGHT]) || seat->guided.steering ||
                         fabs(state->wheel) > CALM_WHEEL_RAD;
    return world_time(world) < 0 || (!turning && !drift_is_sliding(state, &world->bodies[car]));
}

void seat_change_scheme(struct seat *seat, enum steering steering)
{
    if (steering == seat->steering)
        return;
    seat->steering = steering;
    seat->key_axis = (struct axis){0};
    forget_lanes(seat);
    if (seat->latch == LATCH_REVERSE)
        seat->latch = LATCH_NONE;
}

void seat_release(struct seat *seat)
{
    /* Nobody has their fingers ready for the instant at which a race resumes, and a key that is
     * held through a pause never says so. The throttle and a turn therefore carry on. */
    if (seat->keys[ACTION_THROTTLE].held && seat->latch == LATCH_NONE)
        seat->latch = LATCH_FORWARD;
    for (int action = 0; action < DRIVING_ACTIONS; action++) {
        struct button *key = &seat->keys[action];
        const bool turning =
            seat->guided.side && action == (seat->guided.side < 0 ? ACTION_LEFT : ACTION_RIGHT);
        *key = (struct button){.exact = key->exact,
                               .interrupted =
                                   turning && (button_may_be_down(key) || key->interrupted)};
    }
    memset(seat->pad_buttons, 0, sizeof seat->pad_buttons);
    seat->analogue = (struct analogue){0};
}
