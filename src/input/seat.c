#include "input/seat.h"

#include <string.h>

/* A car pressed against a wall still trembles a little. */
#define AT_REST_MPS 1.5
#define STUCK_MPS 4.0
/* A pointer on top of the car gives no direction. */
#define POINTER_NEAREST_M 4.0
#define AIM_TILT 0.4
/* The fraction of a stick's steering that is linear; the rest is cubic, for a fine middle. */
#define STICK_LINEAR_FRACTION 0.55
#define STRAIGHT_WHEEL_RAD (2 * TRIG_DEGREE)
/* A turn of more than this goes whichever way has more clearance. */
#define ABOUT_TURN_RAD (170 * TRIG_DEGREE)
#define ABOUT_TURN_CLEARANCE_M 30.0
/* Point steering has no brake key. In a car that slides wide, asking for a way this far round
 * brakes on a road, and pulls the handbrake. */
#define TURN_BACK_RAD (100 * TRIG_DEGREE)
#define TURN_BACK_MPS 15.0
#define AXIS_DEAD_ZONE 0.01
/* How long the shortest tap holds its key, and how long a press does that has no release. */
#define EXACT_TAP_S 0.05
#define PLAIN_TAP_S 0.22
#define BRAKE_PULSE_S 0.35
#define HANDBRAKE_PULSE_S 0.3
/* The least that a held pedal stays down, so that the shortest tap is felt. */
#define SHORTEST_PRESS_S 0.03
/* Two presses this close together make a diagonal. */
#define TOGETHER_S 0.16
/* Long enough for a second repeat to come, or for the second of two keys to be let go. */
#define PENDING_S 0.11

enum { TRIM_TICKS = TICKS_PER_SECOND / 20, AUTO_RESCUE_TICKS = 3 * TICKS_PER_SECOND };

/* How the road trims a compass heading. */
struct road_trim {
    double cosine; /* the least, between the two, at which it does */
    double most;   /* radians */
    double pull;   /* the fraction of the angle to the road ahead that it prefers to take */
};

static const struct road_trim GRIPPING_TRIM = {0.72, 22.5 * TRIG_DEGREE, 0};
/* A car that slides wide must turn before the next heading is due. */
static const struct road_trim SLIDING_TRIM = {0.42, 60 * TRIG_DEGREE, 0.5};

static const vec2 DIRECTIONS[] = {
    [ACTION_THROTTLE] = {0, -1},
    [ACTION_BRAKE] = {0, 1},
    [ACTION_LEFT] = {-1, 0},
    [ACTION_RIGHT] = {1, 0},
};

struct seat_car seat_car_of(const struct world *world, int car)
{
    return (struct seat_car){world,
                             world->track,
                             world->cars[car].model,
                             &world->cars[car],
                             &world->bodies[car],
                             &world->drifts[car],
                             world->cars[car].heading,
                             world_speed(world, car),
                             world->progress[car].distance,
                             world->progress[car].gate};
}

int8_t seat_car_steer(const struct seat_car *car, double turn)
{
    return car_steer_to_heading(car->state, car->speed, turn, 1);
}

static bool pushes(const struct button *button)
{
    return button_pulse(button, button->exact ? EXACT_TAP_S : PLAIN_TAP_S);
}

static bool steering_pressed(const struct button *buttons)
{
    return buttons[ACTION_LEFT].presses || buttons[ACTION_RIGHT].presses;
}

/* Moves the axis on by one step, and returns its position, from -1 to 1. It moves as fast as the
 * model's wheel can, so it adds no delay of its own. */
static double axis_step(struct axis *axis, const struct car_model *model,
                        const struct button *buttons)
{
    const bool left = pushes(&buttons[ACTION_LEFT]), right = pushes(&buttons[ACTION_RIGHT]);
    if (steering_pressed(buttons))
        axis->latest = buttons[ACTION_RIGHT].presses ? 1 : -1;
    axis->push = left && right ? axis->latest : right - left;
    const bool centres = axis->push == 0 || axis->push * axis->position < 0;
    const double rate = (centres ? model->wheel_centre : model->wheel_turn) / model->wheel_lock;
    axis->position = real_approach(axis->position, centres ? 0 : axis->push, rate * TICK_S);
    return pad_past_dead_zone(axis->position, AXIS_DEAD_ZONE);
}

static struct command pedal_command(bool throttle, bool brake, bool handbrake)
{
    return (struct command){
        .throttle = throttle ? COMMAND_FULL_PEDAL : 0,
        .brake = brake ? COMMAND_FULL_PEDAL : 0,
        .buttons = handbrake ? COMMAND_HANDBRAKE : 0,
    };
}

static struct command pedals_of_latch(const struct seat *seat, bool braking)
{
    return pedal_command(seat->latch == LATCH_FORWARD && !braking,
                         seat->latch == LATCH_REVERSE || braking,
                         button_pulse(&seat->keys[ACTION_HANDBRAKE], HANDBRAKE_PULSE_S));
}

/* The throttle stays down once pressed. The brake is a pulse, and at rest it latches reverse until
 * the next press of the throttle. */
static struct command latched_pedals(struct seat *seat, const struct seat_car *car)
{
    const struct button *throttle = &seat->keys[ACTION_THROTTLE];
    const struct button *brake = &seat->keys[ACTION_BRAKE];
    const bool racing = world_time(car->world) >= 0;
    const bool throttle_later = throttle->active && throttle->quiet < brake->quiet;
    const bool braking = button_pulse(brake, BRAKE_PULSE_S) && !throttle_later;
    /* Someone who steers a standing car has forgotten the throttle. */
    const bool forgot =
        seat->latch == LATCH_NONE && !seat->pad_pedals && racing && steering_pressed(seat->keys);
    if (braking && racing && car->speed < AT_REST_MPS)
        seat->latch = LATCH_REVERSE;
    else if (forgot || throttle->presses || (button_is_down(throttle) && !braking))
        seat->latch = LATCH_FORWARD;
    return pedals_of_latch(seat, braking);
}

/* Each pedal is down while its key is. A latch left over from another scheme lasts until the next
 * use of a pedal, so that the car does not suddenly lose its throttle. */
static struct command held_pedals(enum latch *latch, const struct button buttons[DRIVING_ACTIONS])
{
    const bool throttle = button_pulse(&buttons[ACTION_THROTTLE], SHORTEST_PRESS_S);
    const bool brake = button_pulse(&buttons[ACTION_BRAKE], SHORTEST_PRESS_S);
    if (throttle || brake)
        *latch = LATCH_NONE;
    return pedal_command(throttle || *latch == LATCH_FORWARD, brake,
                         button_pulse(&buttons[ACTION_HANDBRAKE], SHORTEST_PRESS_S));
}

static void begin_pending(struct point_steering *point, enum action key)
{
    point->pending = key;
    point->pending_left = PENDING_S;
}

static void press_direction(struct point_steering *point, const struct button *buttons,
                            enum action key)
{
    vec2 way = DIRECTIONS[key];
    for (int other = 0; other < COUNT_OF(DIRECTIONS); other++) {
        const bool just_before =
            other == (int)point->last && buttons[other].active && point->since_last < TOGETHER_S;
        if ((buttons[other].held || just_before) &&
            vec_dot(DIRECTIONS[other], DIRECTIONS[key]) == 0)
            way = vec_add(DIRECTIONS[key], DIRECTIONS[other]);
    }
    const bool diagonal = point->way.x != 0 && point->way.y != 0;
    /* Of two keys held together, only the second repeats, and its first repeat looks like a tap. */
    if (key == point->last && diagonal && !buttons[key].exact &&
        point->since_last < BUTTON_FIRST_REPEAT_S) {
        begin_pending(point, key);
    } else {
        point->way = way;
        point->pending_left = 0;
    }
    point->last = key;
    point->since_last = 0;
}

/* The one key that is still held, or ACTION_NONE. */
static enum action only_held(const struct button *buttons)
{
    enum action only = ACTION_NONE;
    for (int key = 0; key < COUNT_OF(DIRECTIONS); key++) {
        if (buttons[key].held && only != ACTION_NONE)
            return ACTION_NONE;
        if (buttons[key].held)
            only = (enum action)key;
    }
    return only;
}

/* Takes one step's direction keys. True if one of them was pressed. */
static bool point_steering_step(struct point_steering *point,
                                const struct button buttons[DRIVING_ACTIONS])
{
    bool pressed = false;
    point->since_last += TICK_S;
    for (int key = 0; key < COUNT_OF(DIRECTIONS); key++) {
        if (buttons[key].presses) {
            press_direction(point, buttons, (enum action)key);
            pressed = true;
        }
    }
    const enum action only = only_held(buttons);
    if (point->pending_left > 0) {
        const struct button *key = &buttons[point->pending];
        point->pending_left -= TICK_S;
        if (key->exact ? !key->held : key->repeating)
            point->pending_left = 0;
        else if (point->pending_left <= 0)
            point->way = DIRECTIONS[point->pending];
    } else if (only != ACTION_NONE && vec_distance(point->way, DIRECTIONS[only]) > 0) {
        begin_pending(point, only);
    }
    return pressed;
}

static double clearance_beside(const struct seat_car *car, int side)
{
    const vec2 from = car->body->position;
    const vec2 to = vec_step(from, vec_right(car->state->facing), side * ABOUT_TURN_CLEARANCE_M);
    return track_ray(car->track, car->gate, (struct segment){from, to});
}

static int8_t steer_toward(const struct seat_car *car, vec2 way)
{
    double error = trig_between(car->state->facing, way);
    if (fabs(error) > ABOUT_TURN_RAD) {
        const double lean = clearance_beside(car, 1) - clearance_beside(car, -1);
        error = car->state->wheel + lean < 0 ? -ABOUT_TURN_RAD : ABOUT_TURN_RAD;
    }
    return seat_car_steer(car, error);
}

/* The way to face so as to travel along `way`, in a car that slides too far to go where it faces.
 */
static vec2 allow_for_slide(const struct seat_car *car, vec2 way)
{
    if (!car->model->traits.slides_wide)
        return way;
    const vec2 across = vec_right(vec_unit(way));
    return vec_step(way, across, -vec_dot(car->body->velocity, across) * lookahead_slide_time(car));
}

static int8_t steer_to_fraction(const struct seat_car *car, double fraction)
{
    return (int8_t)(fraction == 0
                        ? 0
                        : car_steer_to_wheel(car->state, fraction * car->model->wheel_lock, 1));
}

static struct command drive_hold(struct seat *seat, const struct seat_car *car)
{
    /* Without releases the throttle cannot be held while steering, so it latches here too. */
    const struct button *throttle = &seat->keys[ACTION_THROTTLE];
    const bool plain = throttle->active ? !throttle->exact : seat->latch == LATCH_REVERSE;
    struct command command =
        plain ? latched_pedals(seat, car) : held_pedals(&seat->latch, seat->keys);
    command.steer = steer_to_fraction(car, axis_step(&seat->key_axis, car->model, seat->keys));
    if (seat->has_assists)
        assist_step(&seat->assist, seat->key_axis.push, car, &command);
    else
        seat->assist = (struct assist){0};
    return command;
}

static struct command drive_guided(struct seat *seat, const struct seat_car *car)
{
    struct command command = latched_pedals(seat, car);
    /* Keys that are tried on the grid must not send the car off it sideways. */
    if (world_time(car->world) >= 0)
        command.steer = guided_step(&seat->guided, seat->keys, car);
    return command;
}

/* Eight headings are too few for a road, so the road picks among those that round to this one. */
static double trim_to_road(const struct seat_car *car, vec2 way)
{
    if (car->track->gate_count == 0)
        return 0;
    const struct road_trim *trim = car->model->traits.slides_wide ? &SLIDING_TRIM : &GRIPPING_TRIM;
    const struct road_ahead ahead = lookahead_road(car, 1);
    if (real_max(vec_dot(vec_unit(way), ahead.near.direction),
                 vec_dot(vec_unit(way), ahead.far.direction)) < trim->cosine)
        return 0;
    const double turn = trig_between(car->state->facing, way);
    const double pull = trim->pull * trig_between(way, vec_sub(ahead.far.centre, ahead.settle));
    const struct turn_range range = {1, turn - trim->most, turn + pull, turn + trim->most, 0};
    return lookahead_best_turn(car, range) - turn;
}

static struct command drive_point(struct seat *seat, const struct seat_car *car)
{
    const bool pressed = point_steering_step(&seat->point, seat->keys);
    if (pressed)
        seat->latch = LATCH_FORWARD;
    struct command command = pedals_of_latch(seat, false);
    if (vec_length(seat->point.way) == 0)
        return command;
    const bool road = car->track->gate_count > 0;
    const bool turns_back = fabs(trig_between(car->state->facing, seat->point.way)) > TURN_BACK_RAD;
    if (turns_back && car->model->traits.slides_wide && car->speed > TURN_BACK_MPS)
        command = pedal_command(!road, road, true);
    if (pressed || car->world->tick % TRIM_TICKS == 0)
        seat->trim = trim_to_road(car, seat->point.way);
    command.steer = steer_toward(car, trig_direction(trig_angle(seat->point.way) + seat->trim));
    return command;
}

/* The keys steer as in guided until the mouse moves, so nobody is stranded without one. */
static struct command drive_mouse(struct seat *seat, const struct seat_car *car)
{
    struct pointer *pointer = &seat->pointer;
    if (steering_pressed(seat->keys))
        pointer->steers = false;
    if (!pointer->known || !pointer->steers)
        return drive_guided(seat, car);

    seat->guided = (struct guided){0};
    if (seat->latch == LATCH_NONE && seat->keys[ACTION_USE].presses)
        seat->latch = LATCH_FORWARD;
    struct command command = latched_pedals(seat, car);
    const vec2 way = vec_sub(pointer->at, car->body->position);
    if (vec_length(way) > POINTER_NEAREST_M)
        command.steer = steer_toward(car, allow_for_slide(car, way));
    return command;
}

static struct command (*const SCHEMES[STEERINGS])(struct seat *, const struct seat_car *) = {
    [STEERING_HOLD] = drive_hold,
    [STEERING_GUIDED] = drive_guided,
    [STEERING_POINT] = drive_point,
    [STEERING_MOUSE] = drive_mouse,
};

static void reset_headings(struct seat *seat)
{
    seat->guided = (struct guided){0};
    seat->point = (struct point_steering){0};
    seat->assist = (struct assist){0};
}

static uint8_t pedal_of(double fraction, uint8_t least)
{
    return (uint8_t)int_max(int_round(fraction * COMMAND_FULL_PEDAL), least);
}

/* A gamepad works the wheel and the pedals directly, and overrules the keys while it does. */
static void add_pad(struct seat *seat, const struct seat_car *car, struct command *command)
{
    const struct analogue *analogue = &seat->analogue;
    const struct button *buttons = seat->pad_buttons;
    const double tilt = analogue->steer;
    const double by_buttons = axis_step(&seat->pad_axis, car->model, buttons);
    const double fraction =
        tilt == 0 ? by_buttons : real_lerp(tilt * tilt * tilt, tilt, STICK_LINEAR_FRACTION);
    if (fraction != 0) {
        command->steer = steer_to_fraction(car, fraction);
        seat->pointer.steers = false;
        reset_headings(seat);
    }

    enum latch none = LATCH_NONE;
    const struct command pressed = held_pedals(&none, buttons);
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
static void check_lost_control(struct seat *seat, const struct seat_car *car)
{
    if (car->state->command.steer != seat->steer)
        seat->guided = (struct guided){0};
    if (car->state->rescues > seat->rescues) {
        /* Half of the strays is too few to need a second press, and one more is enough again. */
        const double strays = seat->guided.strays / 2;
        reset_headings(seat);
        seat->guided.strays = strays;
        seat->stuck_ticks = 0;
        seat->keys[ACTION_BRAKE].active = false;
        if (seat->latch == LATCH_REVERSE)
            seat->latch = LATCH_FORWARD;
    }
    if (car->state->rescues > seat->rescues || (seat->spinning && !car->state->spin_ticks))
        guided_restart(&seat->guided, car);
    seat->rescues = car->state->rescues;
    seat->spinning = car->state->spin_ticks > 0;
}

/* A rescue by itself is a command like any other, so replays and rooms need know nothing of it. */
static void rescue_if_stuck(struct seat *seat, const struct seat_car *car, struct command *command)
{
    const bool driven = command->throttle || (command->brake && car->state->reversing);
    const bool stuck = driven && world_time(car->world) > 0 &&
                       !modes[car->world->rules.mode].in_arena && car->speed < STUCK_MPS;
    seat->stuck_ticks = stuck ? seat->stuck_ticks + 1 : 0;
    if (seat->has_auto_rescue && seat->stuck_ticks >= AUTO_RESCUE_TICKS)
        command->buttons |= COMMAND_RESCUE;
}

struct command seat_step(struct seat *seat, const struct seat_car *car)
{
    check_lost_control(seat, car);
    struct command command = SCHEMES[seat->steering](seat, car);
    add_pad(seat, car, &command);
    rescue_if_stuck(seat, car, &command);
    if (asks_for(seat, ACTION_RESCUE))
        command.buttons |= COMMAND_RESCUE;
    if (asks_for(seat, ACTION_BOOST))
        command.buttons |= COMMAND_BOOST;
    if (asks_for(seat, ACTION_USE)) {
        command.buttons |= COMMAND_USE;
        if (modes[car->world->rules.mode].has_guns)
            add_aim(seat, car->body->position, &command);
    }

    for (int action = 0; action < DRIVING_ACTIONS; action++) {
        button_age(&seat->keys[action]);
        button_age(&seat->pad_buttons[action]);
    }
    seat->pointer.aim_left -= TICK_S;
    seat->steer = command.steer;
    return command;
}

bool seat_runs_straight(const struct seat *seat, const struct seat_car *car)
{
    const bool turning = button_may_be_down(&seat->keys[ACTION_LEFT]) ||
                         button_may_be_down(&seat->keys[ACTION_RIGHT]) ||
                         (seat->guided.steering && !seat->guided.follows_road) ||
                         fabs(car->state->wheel) > STRAIGHT_WHEEL_RAD;
    return world_time(car->world) < 0 || (!turning && !drift_is_sliding(car->state, car->body));
}

void seat_change_scheme(struct seat *seat, enum steering steering)
{
    if (steering == seat->steering)
        return;
    seat->steering = steering;
    seat->key_axis = (struct axis){0};
    reset_headings(seat);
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
