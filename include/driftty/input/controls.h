/* Turns keys, the pointer and gamepads into a command for each seat's car.
 *
 * Feed it events as they arrive, and ask for commands once a step. A tap between two steps counts.
 */
#ifndef DRIFTTY_INPUT_CONTROLS_H
#define DRIFTTY_INPUT_CONTROLS_H

#include "driftty/game/world.h"
#include "driftty/input/bindings.h"

enum steering {
    STEERING_AUTO,
    STEERING_HOLD,
    STEERING_GUIDED,
    STEERING_POINT,
    STEERING_MOUSE,
    STEERINGS,
};

enum { DEAD_ZONE_MAX_PERCENT = 50 };

extern const char *const steering_names[STEERINGS];

/* The player's choices about input, as plain fields for the table of settings. */
struct input_options {
    int steering;     /* enum steering */
    bool assists;     /* of hold steering */
    bool auto_rescue; /* of a car that has been stuck for three seconds */
    struct bindings bindings;

    bool gamepad;
    /* Of enum pad_axis. A stick that serves as a pedal is pushed up or right for the throttle, and
     * down or left for the brake. */
    int steer_axis, throttle_axis, brake_axis;
    bool invert_steer;
    bool invert_pedals; /* throttle and brake are swapped */
    int dead_zone;      /* per cent of an axis' travel */
};

struct input_options input_options_default(void);

/* One seat's current input, for a live display. */
struct input_display {
    bool lit[ACTIONS];      /* down now, or pressed a moment ago */
    double steer;           /* from -1 to 1, to the right */
    double throttle, brake; /* from 0 to 1 */
};

/* Which car each seat drives. A race's rules count its human drivers, wherever they sit. */
struct seating {
    int count;
    int cars[MAX_SEATS];
};

struct controls;

/* A seat for each of a race's players, in order. */
struct seating seating_of_all(int players);

/* It keeps a copy of the options. Until the first start it serves two players on a road, which is
 * what a live display wants. */
struct controls *controls_new(const struct input_options *options);
void controls_free(struct controls *controls);
/* With a copy of the world, this is a snapshot to go on from. */
void controls_copy(struct controls *controls, const struct controls *from);
/* Applies at once. */
void controls_configure(struct controls *controls, const struct input_options *options);
/* What is known of the terminal so far; `round_trip` is in seconds. Call it as often as you
 * like: `auto` changes scheme only while a car runs straight. */
void controls_set_link(struct controls *controls, bool releases, double round_trip);
/* Seen from behind, up on the screen is ahead and left is a turn, so point steering is guided. */
void controls_set_view(struct controls *controls, bool from_behind);
/* Before each race. */
void controls_start(struct controls *controls, const struct world *world, struct seating seating);
/* Until the next start, hold steering has no assists. */
void controls_disable_assist(struct controls *controls);

/* Each returns the interface action that was asked for, or ACTION_NONE. Times are by clock_now. */
enum action controls_key(struct controls *controls, const struct key_event *key, double time);
/* Call it for each pad after each poll. Unplugging a pad asks for a pause. */
enum action controls_pad(struct controls *controls, int index, const struct pad_state *pad,
                         double time);
/* Where the mouse points, in the world, for the first seat. The camera moves, so give it again
 * before the steps of each frame, from the time that the pointer has been seen. */
void controls_set_pointer(struct controls *controls, vec2 at);
/* Lets go of every key and gamepad, for a pause or a loss of focus. A throttle that was on, and a
 * guided turn that was under way, carry on when the race does. */
void controls_release(struct controls *controls);
/* For when releases may have gone unseen: a throttle that is on only while held does not carry on.
 */
void controls_drop_throttle(struct controls *controls);
int controls_seats(const struct controls *controls);

/* Fills in a command for each seat. Call it once before each step of the world. */
void controls_step(struct controls *controls, const struct world *world,
                   struct command commands[MAX_SEATS]);

/* The scheme in force, which is never STEERING_AUTO. */
enum steering controls_steering(const struct controls *controls, int seat_index);
/* Whether the terminal should report the mouse's every move, for steering or aiming. */
bool controls_want_pointer(const struct controls *controls);
/* Whether the car needs a press of the throttle to go: it has had none, or reverse is latched. */
bool controls_awaits_throttle(const struct controls *controls, int seat_index);
/* While the key is down. Without releases, a tap looks for a moment. */
bool controls_looks_behind(const struct controls *controls, int seat_index);
/* Seconds for which the car has gone nowhere on a road, although a pedal drives it. */
double controls_stuck_time(const struct controls *controls, int seat_index);
struct input_display controls_display(const struct controls *controls, int seat_index, double now);

#endif
