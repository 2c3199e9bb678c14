#include "driftty/input/controls.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "input/seat.h"

/* On a plain terminal, the same key again within this time is a repeat: no finger is so fast. But
 * no keyboard starts to repeat at once, so a burst is taps that the link has bunched up. */
#define REPEAT_GAP_S 0.1
#define REPEAT_SOONEST_S 0.15
/* Held keys beat guidance on a quick link and lose on a slow one. Between these, `auto` stays. */
#define QUICK_ROUND_TRIP_S 0.045
#define SLOW_ROUND_TRIP_S 0.07
/* Shots go toward a mouse that has been used this lately. */
#define AIM_S 2.0
#define LIT_S 0.2

enum { HELD_KEYS = 16 };

/* A key that is down, and whose release will be reported. */
struct held_key {
    uint32_t code;
    struct player_action target;
};

struct controls {
    struct input_options options;
    bool releases, slow_link;
    struct seating seating;
    bool arena;
    bool from_behind;
    bool assists_disabled; /* for this race, whatever the options say */
    bool driving;          /* there has been a step since the start */
    struct seat seats[MAX_SEATS];

    struct held_key held[HELD_KEYS];
    int held_count;
    uint32_t last_code;           /* the only key that can be repeating */
    double last_time, first_time; /* when it came, in its present run of repeats */
    struct pad_state pads[PADS];
    double lit_until[MAX_SEATS][ACTIONS];
};

const char *const steering_names[STEERINGS] = {"auto", "hold", "guided", "point", "mouse"};

struct input_options input_options_default(void)
{
    return (struct input_options){
        .steering = STEERING_AUTO,
        .assists = true,
        .auto_rescue = true,
        .bindings = bindings_default(),
        .gamepad = true,
        .steer_axis = PAD_LEFT_X,
        .throttle_axis = PAD_RIGHT_TRIGGER,
        .brake_axis = PAD_LEFT_TRIGGER,
        .dead_zone = 15,
    };
}

static enum steering wanted_scheme(const struct controls *controls, int seat_index)
{
    const enum steering chosen = (enum steering)controls->options.steering;
    if (chosen == STEERING_POINT && controls->from_behind)
        return STEERING_GUIDED;
    if (chosen != STEERING_AUTO && (chosen != STEERING_MOUSE || seat_index == 0))
        return chosen;
    if (controls->releases && !controls->slow_link)
        return STEERING_HOLD;
    return controls->arena && !controls->from_behind ? STEERING_POINT : STEERING_GUIDED;
}

static void choose_schemes(struct controls *controls)
{
    for (int seat_index = 0; seat_index < MAX_SEATS; seat_index++)
        seat_change_scheme(&controls->seats[seat_index], wanted_scheme(controls, seat_index));
}

struct seating seating_of_all(int players)
{
    struct seating seating = {.count = players};
    for (int seat = 0; seat < players; seat++)
        seating.cars[seat] = seat;
    return seating;
}

struct controls *controls_new(const struct input_options *options)
{
    struct controls *controls = MEMORY_NEW(struct controls, 1);
    controls->seating = seating_of_all(MAX_SEATS);
    controls_configure(controls, options);
    return controls;
}

void controls_free(struct controls *controls)
{
    free(controls);
}

void controls_copy(struct controls *controls, const struct controls *from)
{
    *controls = *from;
}

void controls_configure(struct controls *controls, const struct input_options *options)
{
    const bool new_scheme = options->steering != controls->options.steering;
    controls->options = *options;
    if (new_scheme || !controls->driving)
        choose_schemes(controls);
}

void controls_set_view(struct controls *controls, bool from_behind)
{
    controls->from_behind = from_behind;
}

void controls_set_link(struct controls *controls, bool releases, double round_trip)
{
    if (controls->releases && !releases)
        controls_release(controls);
    controls->releases = releases;
    controls->slow_link =
        round_trip > (controls->slow_link ? QUICK_ROUND_TRIP_S : SLOW_ROUND_TRIP_S);
    if (!controls->driving)
        choose_schemes(controls);
}

void controls_start(struct controls *controls, const struct world *world, struct seating seating)
{
    controls->seating = seating;
    controls->arena = world->track->source.kind == TRACK_ARENA;
    controls->driving = controls->assists_disabled = false;
    controls->held_count = 0;
    controls->last_code = CODE_NONE;
    memset(controls->seats, 0, sizeof controls->seats);
    choose_schemes(controls);
}

void controls_disable_assist(struct controls *controls)
{
    controls->assists_disabled = true;
}

void controls_release(struct controls *controls)
{
    controls->held_count = 0;
    controls->last_code = CODE_NONE;
    for (int seat_index = 0; seat_index < MAX_SEATS; seat_index++)
        seat_release(&controls->seats[seat_index]);
    for (int index = 0; index < PADS; index++)
        controls->pads[index] = (struct pad_state){.connected = controls->pads[index].connected};
}

/* Someone who plays alone has the keys and the gamepads of both players. */
static int seat_for(const struct controls *controls, int owner)
{
    return owner < controls->seating.count ? owner : 0;
}

static bool is_driving(enum action action)
{
    return action != ACTION_NONE && action < DRIVING_ACTIONS;
}

static int find_held(const struct controls *controls, uint32_t code)
{
    int index = controls->held_count - 1;
    while (index >= 0 && controls->held[index].code != code)
        index--;
    return index;
}

static void release_key(struct controls *controls, const struct key_event *key)
{
    const int index = find_held(controls, key->code);
    if (index >= 0) {
        const struct player_action target = controls->held[index].target;
        controls->seats[target.player].keys[target.action].held--;
        controls->held[index] = controls->held[--controls->held_count];
        return;
    }
    /* A throttle has stayed on until now if it was held through a pause, or while the terminal was
     * thought to report no releases. The second leaves the seat in another scheme for a moment. */
    const struct player_action target = bindings_find_key(&controls->options.bindings, key);
    const int seat_index = seat_for(controls, target.player);
    struct seat *seat = &controls->seats[seat_index];
    if (target.action == ACTION_THROTTLE &&
        (seat->steering == STEERING_HOLD || wanted_scheme(controls, seat_index) == STEERING_HOLD)) {
        seat->latch = LATCH_NONE;
        seat->keys[ACTION_THROTTLE].exact = true;
    }
}

/* A repeat counts as a press here, which is how a key held through a pause comes back. */
static void hold_key(struct controls *controls, uint32_t code, struct player_action target)
{
    if (find_held(controls, code) >= 0 || controls->held_count == HELD_KEYS)
        return;
    controls->held[controls->held_count++] = (struct held_key){code, target};
    button_press(&controls->seats[target.player].keys[target.action], true);
}

/* Whether the event is a repeat. Any other key ends the repeats of the one before. */
static bool track_repeats(struct controls *controls, const struct key_event *key, double time)
{
    if (key->kind != KEY_KIND_KEY)
        return false;
    const bool same = key->code == controls->last_code;
    const double gap = time - controls->last_time;
    if (!same || gap > BUTTON_FIRST_REPEAT_S)
        controls->first_time = time;
    const bool soon = gap < REPEAT_GAP_S && time - controls->first_time > REPEAT_SOONEST_S;
    controls->last_code = key->code;
    controls->last_time = time;
    for (int seat_index = 0; seat_index < MAX_SEATS && !same; seat_index++)
        for (int action = 0; action < DRIVING_ACTIONS; action++)
            button_interrupt(&controls->seats[seat_index].keys[action]);
    return key->action == KEY_REPEAT || (!controls->releases && same && soon);
}

static enum action press_key(struct controls *controls, const struct key_event *key, double time)
{
    const bool repeat = track_repeats(controls, key, time);
    struct player_action target = bindings_find_key(&controls->options.bindings, key);
    if (target.action == ACTION_NONE)
        return ACTION_NONE;
    target.player = seat_for(controls, target.player);
    controls->lit_until[target.player][target.action] = time + LIT_S;
    if (!is_driving(target.action)) {
        const bool zoom = target.action == ACTION_ZOOM_IN || target.action == ACTION_ZOOM_OUT;
        const bool chord = key->modifiers & ~(unsigned)MODIFIER_SHIFT &&
                           key->code != CODE_CONTROL && key->code != CODE_ALT;
        return (repeat && !zoom) || chord ? ACTION_NONE : target.action;
    }
    struct button *button = &controls->seats[target.player].keys[target.action];
    const bool wheel = key->code == CODE_WHEEL_UP || key->code == CODE_WHEEL_DOWN;
    const bool has_release = key->kind == KEY_KIND_MOUSE ? !wheel : controls->releases;
    if (has_release)
        hold_key(controls, key->code, target);
    else if (repeat)
        button_repeat(button);
    else
        button_press(button, false);
    return ACTION_NONE;
}

enum action controls_key(struct controls *controls, const struct key_event *key, double time)
{
    if (key->kind == KEY_KIND_FOCUS_OUT) {
        controls_release(controls);
        return ACTION_PAUSE;
    }
    if (key->kind == KEY_KIND_MOUSE) {
        controls->seats[0].pointer.steers = true;
        controls->seats[0].pointer.aim_left = AIM_S;
    } else if (key->kind != KEY_KIND_KEY) {
        return ACTION_NONE;
    }
    if (key->action == KEY_RELEASE)
        release_key(controls, key);
    else if (key->action != KEY_MOTION)
        return press_key(controls, key, time);
    return ACTION_NONE;
}

static double read_axis(const struct input_options *options, const struct pad_state *pad, int axis)
{
    return pad_past_dead_zone(pad->axes[axis], options->dead_zone / 100.0);
}

/* `way` is 1 for the throttle and -1 for the brake, which share a stick between them. */
static double read_pedal(const struct input_options *options, const struct pad_state *pad, int axis,
                         int way)
{
    const bool upright = axis == PAD_LEFT_Y || axis == PAD_RIGHT_Y;
    const int sign = axis >= PAD_LEFT_TRIGGER ? 1 : upright ? -way : way;
    return real_max(sign * read_axis(options, pad, axis), 0);
}

static void add_axes(struct analogue *analogue, const struct input_options *options,
                     const struct pad_state *pad)
{
    const double steer = read_axis(options, pad, options->steer_axis);
    const double pedals[] = {read_pedal(options, pad, options->throttle_axis, 1),
                             read_pedal(options, pad, options->brake_axis, -1)};
    analogue->steer = real_clamp(analogue->steer + (options->invert_steer ? -steer : steer), -1, 1);
    analogue->throttle = real_max(analogue->throttle, pedals[options->invert_pedals]);
    analogue->brake = real_max(analogue->brake, pedals[!options->invert_pedals]);

    const unsigned used =
        1U << options->steer_axis | 1U << options->throttle_axis | 1U << options->brake_axis;
    if (!(used & (1U << PAD_RIGHT_X | 1U << PAD_RIGHT_Y)))
        analogue->aim = vec_add(analogue->aim, vec(pad->axes[PAD_RIGHT_X], pad->axes[PAD_RIGHT_Y]));
}

static enum action button_action(const struct controls *controls, int index, int button)
{
    return bindings_find_button(&controls->options.bindings, seat_for(controls, index),
                                PAD_CODE(button));
}

/* Works out a seat's axes and held buttons afresh, from every pad that it has. */
static void gather_pads(struct controls *controls, int seat_index)
{
    struct seat *seat = &controls->seats[seat_index];
    seat->analogue = (struct analogue){0};
    for (int action = 0; action < DRIVING_ACTIONS; action++)
        seat->pad_buttons[action].held = 0;
    for (int index = 0; index < PADS; index++) {
        const struct pad_state *pad = &controls->pads[index];
        if (!pad->connected || seat_for(controls, index) != seat_index)
            continue;
        add_axes(&seat->analogue, &controls->options, pad);
        for (int button = 0; pad->down >> button; button++) {
            const enum action action =
                pad->down >> button & 1 ? button_action(controls, index, button) : ACTION_NONE;
            if (is_driving(action))
                seat->pad_buttons[action].held++;
        }
    }
}

enum action controls_pad(struct controls *controls, int index, const struct pad_state *pad,
                         double time)
{
    struct pad_state *kept = &controls->pads[index];
    const int seat_index = seat_for(controls, index);
    enum action asked = kept->connected && !pad->connected ? ACTION_PAUSE : ACTION_NONE;
    *kept = controls->options.gamepad ? *pad : (struct pad_state){0};
    for (int button = 0; kept->pressed >> button; button++) {
        const enum action action =
            kept->pressed >> button & 1 ? button_action(controls, index, button) : ACTION_NONE;
        if (action == ACTION_NONE)
            continue;
        controls->lit_until[seat_index][action] = time + LIT_S;
        if (is_driving(action))
            button_press(&controls->seats[seat_index].pad_buttons[action], true);
        else
            asked = action;
    }
    gather_pads(controls, seat_index);
    return asked;
}

void controls_set_pointer(struct controls *controls, vec2 at)
{
    controls->seats[0].pointer.known = true;
    controls->seats[0].pointer.at = at;
}

void controls_step(struct controls *controls, const struct world *world,
                   struct command commands[MAX_SEATS])
{
    controls->driving = true;
    for (int seat_index = 0; seat_index < MAX_SEATS; seat_index++) {
        struct seat *seat = &controls->seats[seat_index];
        commands[seat_index] = (struct command){0};
        if (seat_index >= controls->seating.count)
            continue;
        const struct seat_car car = seat_car_of(world, controls->seating.cars[seat_index]);
        const enum steering wanted = wanted_scheme(controls, seat_index);
        if (wanted != seat->steering && seat_runs_straight(seat, &car))
            seat_change_scheme(seat, wanted);
        seat->has_assists = controls->options.assists && !controls->assists_disabled;
        seat->has_auto_rescue = controls->options.auto_rescue;
        commands[seat_index] = seat_step(seat, &car);
    }
}

enum steering controls_steering(const struct controls *controls, int seat_index)
{
    return controls->seats[seat_index].steering;
}

bool controls_want_pointer(const struct controls *controls)
{
    return controls->arena || controls->seats[0].steering == STEERING_MOUSE;
}

bool controls_awaits_throttle(const struct controls *controls, int seat_index)
{
    const struct seat *seat = &controls->seats[seat_index];
    return seat->latch != LATCH_FORWARD && !seat->pad_pedals &&
           (seat->latch == LATCH_REVERSE || !seat->keys[ACTION_THROTTLE].active);
}

bool controls_looks_behind(const struct controls *controls, int seat_index)
{
    const struct seat *seat = &controls->seats[seat_index];
    return button_may_be_down(&seat->keys[ACTION_LOOK_BEHIND]) ||
           button_is_down(&seat->pad_buttons[ACTION_LOOK_BEHIND]);
}

double controls_stuck_time(const struct controls *controls, int seat_index)
{
    return controls->seats[seat_index].stuck_ticks * TICK_S;
}

struct input_display controls_display(const struct controls *controls, int seat_index, double now)
{
    const struct seat *seat = &controls->seats[seat_index];
    struct input_display display = {0};
    for (int action = 0; action < ACTIONS; action++)
        display.lit[action] = now < controls->lit_until[seat_index][action] ||
                              (action < DRIVING_ACTIONS &&
                               (seat->keys[action].held || seat->pad_buttons[action].held));
    const int by_keys = display.lit[ACTION_RIGHT] - display.lit[ACTION_LEFT];
    display.steer = seat->analogue.steer != 0 ? seat->analogue.steer : by_keys;
    display.throttle = real_max(seat->analogue.throttle, display.lit[ACTION_THROTTLE]);
    display.brake = real_max(seat->analogue.brake, display.lit[ACTION_BRAKE]);
    return display;
}

void controls_drop_throttle(struct controls *controls)
{
    for (int seat_index = 0; seat_index < MAX_SEATS && controls->releases; seat_index++)
        if (controls->seats[seat_index].steering == STEERING_HOLD)
            controls->seats[seat_index].latch = LATCH_NONE;
}

int controls_seats(const struct controls *controls)
{
    return controls->seating.count;
}
