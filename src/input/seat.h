/* One person's controls at this terminal: their buttons, gamepad and pointer become a command, by
 * whichever steering scheme is in force. */
#ifndef DRIFTTY_INPUT_SEAT_H
#define DRIFTTY_INPUT_SEAT_H

#include "driftty/input/controls.h"

/* A little over the longest that common keyboards wait before they repeat. */
#define BUTTON_FIRST_REPEAT_S 0.7
/* Likewise between repeats. */
#define BUTTON_NEXT_REPEAT_S 0.14
/* Where releases are reported a tap is known for one, but it should do much the same. */
#define BUTTON_EXACT_TAP_S 0.45

/* The state of one action's keys, as far as it is known. Without releases, a key that has been
 * pressed may still be down until its repeats fail to come. A button counts race time, so nothing
 * runs out during a pause. Starts zeroed. */
struct button {
    int held;    /* keys that are known to be down, because their releases will be reported */
    int presses; /* since the last step, repeats apart */
    bool active; /* it has been pressed, and `quiet` counts from then */
    bool exact;  /* the last press has a release to come */
    bool repeating;
    bool interrupted; /* another key ended the repeats, so it may be down for any length of time */
    double quiet;     /* seconds since the last press or repeat */
};

static inline void button_press(struct button *button, bool exact)
{
    *button = (struct button){
        .held = button->held + exact,
        .presses = button->presses + 1,
        .active = true,
        .exact = exact,
    };
}

static inline void button_repeat(struct button *button)
{
    button->active = true;
    button->repeating = true;
    button->interrupted = false;
    button->quiet = 0;
}

/* Call it after each step. */
static inline void button_age(struct button *button)
{
    button->presses = 0;
    button->quiet += TICK_S;
}

/* Down for certain: held, or repeating. */
static inline bool button_is_down(const struct button *button)
{
    return button->held > 0 || (button->repeating && button->quiet < BUTTON_NEXT_REPEAT_S);
}

/* Down for certain, or pressed within that many seconds. */
static inline bool button_pulse(const struct button *button, double seconds)
{
    return button_is_down(button) ||
           (button->active && !button->repeating && button->quiet < seconds);
}

/* Down for certain, or pressed so lately that the first repeat may be still to come. */
static inline bool button_may_be_down(const struct button *button)
{
    return button_pulse(button, button->exact ? BUTTON_EXACT_TAP_S : BUTTON_FIRST_REPEAT_S);
}

/* Some other key was pressed. */
static inline void button_interrupt(struct button *button)
{
    button->interrupted |= !button->exact && button_may_be_down(button);
}

/* What steering needs of the car that a seat drives. It holds for one step. */
struct seat_car {
    const struct world *world;
    const struct track *track;
    const struct car_model *model;
    const struct car *state;
    const struct body *body;
    const struct drift *drift;
    double heading, speed, distance;
    int gate;
};

struct seat_car seat_car_of(const struct world *world, int car);
/* The command's `steer` that turns the car by that many radians. */
int8_t seat_car_steer(const struct seat_car *car, double turn);

/* What the steering schemes see of the road ahead, relative to a turn. Angles are radians toward
 * the turn's side. */
struct road_ahead {
    vec2 settle;            /* where the slide will have carried the car */
    double distance;        /* of that from the start, over all laps */
    double horizon;         /* metres from there to the far road */
    struct track_spot near; /* the road there */
    struct track_spot far;  /* and about a second on */
    double road;            /* from the car's heading to the near road; over pi to turn round */
    double bend;            /* from the near road to the line that joins the two */
};

/* Turns, in radians to one side of the car's heading. */
struct turn_range {
    int side; /* -1 for left, 1 for right */
    double least, wanted, most;
    double within; /* metres for which the road's edges count; 0 for no limit */
};

/* For how many seconds, in effect, a slide carries the car on. */
double lookahead_slide_time(const struct seat_car *car);
struct road_ahead lookahead_road(const struct seat_car *car, int side);
/* The turn in the range that best trades closeness to `wanted` against staying on the road. */
double lookahead_best_turn(const struct seat_car *car, struct turn_range range);

/* Driving assists for hold steering on a road, in the cars that slide wide. They act only on a turn
 * that the player began. Starts zeroed. */
struct assist {
    int side;      /* of the last turn: -1 for left, 1 for right */
    int ticks;     /* left in which to finish it */
    double target; /* the heading that finishes it */
};

/* Amends one step's command. `side` is that of the steering key which is down, or 0. */
void assist_step(struct assist *assist, int side, const struct seat_car *car,
                 struct command *command);

/* Guided steering: Left and Right move a target heading, which the ordinary wheel then reaches.
 *
 * A press turns the target by a notch. A press has no length, so where the road bends its way, or
 * the car has veered the other way, the road decides: the turn goes on to the end of that bend, and
 * until the car points along the road. Between turns the car follows the road's gentle curves, and
 * goes straight on at a bend that has had no press. A bend is what corner_after finds.
 * While a drift chain runs, a press on a straight is a flick: a slide across the road that
 * straightens before the wall. The road waits a moment before it decides, after an early press or
 * after a crash at a boost's speed.
 *
 * Starts zeroed, which is also how to call off a turn. */
struct guided {
    bool steering; /* the car has yet to settle on the target */
    double target;
    struct corner bend; /* the last that had a press */
    bool follows_road;  /* between turns */
    double next_entry;  /* the distance at which that ends */
    double strays;      /* a fading count of the turns that the road did not ask for */
    bool overspeed;     /* in the last step it went as fast as only a boost makes it */
    double crash_wait;  /* seconds until the road shapes turns again, after a crash at overspeed */

    int side;                /* of the turn under way: -1 for left, 1 for right, 0 for none */
    bool has_bend;           /* it was pressed for `bend` */
    bool countersteered;     /* the other key has been pressed once in that bend */
    bool on_road;            /* the road shapes it */
    bool needs_second_press; /* the road will not shape it, unless the key comes again */
    int ticks;               /* that it has lasted */
    double extra_turn;       /* radians by which further presses have tightened it */
    double early_wait;       /* seconds until the road shapes it, after an early press */
    double exit;     /* the heading that it may unwind to: the furthest that the road has turned */
    double after;    /* seconds on the move since the key could last have been down */
    double insisted; /* seconds for which the key has been kept up with no bend to take */
};

/* Takes one step's keys, and returns the command's `steer`. */
int8_t guided_step(struct guided *guided, const struct button buttons[DRIVING_ACTIONS],
                   const struct seat_car *car);

/* After a rescue or a spin, drives the car on through the bend that it is in. */
void guided_restart(struct guided *guided, const struct seat_car *car);

/* The pedal that stays down with no key held, for terminals that report no releases. */
enum latch { LATCH_NONE, LATCH_FORWARD, LATCH_REVERSE };

/* Two buttons as one steering axis, with gravity and a dead zone. */
struct axis {
    double position;
    int latest; /* the side pressed last, which wins while both are down */
    int push;   /* the side that it is moving to, or 0 */
};

/* The four driving keys name a compass heading, and two together a diagonal. */
struct point_steering {
    vec2 way; /* each part is -1, 0 or 1; both are 0 until a key is pressed */
    enum action last;
    double since_last; /* seconds */
    /* A diagonal gives way to this one key when the time runs out, unless both prove to be down. */
    enum action pending;
    double pending_left;
};

/* A gamepad's axes, with the dead zone and the other options applied. */
struct analogue {
    double steer, throttle, brake;
    vec2 aim;
};

struct pointer {
    bool known;
    vec2 at;
    bool steers;     /* it has moved since a steering key was pressed */
    double aim_left; /* seconds for which shots still go toward it */
};

/* Starts zeroed, and then needs a scheme. */
struct seat {
    enum steering steering;
    struct button keys[DRIVING_ACTIONS];
    struct button pad_buttons[DRIVING_ACTIONS];
    struct analogue analogue;
    struct pointer pointer;

    enum latch latch;
    bool pad_pedals; /* the gamepad worked a pedal more lately than the keyboard did */
    struct axis key_axis, pad_axis;
    struct assist assist;
    bool has_assists, has_auto_rescue;
    struct guided guided;
    struct point_steering point;
    double trim;     /* radians that the road adds to point steering's heading */
    int8_t steer;    /* of the last command */
    int rescues;     /* the car's, a step ago */
    bool spinning;   /* likewise */
    int stuck_ticks; /* spent on a pedal on a road, and going nowhere */
};

struct command seat_step(struct seat *seat, const struct seat_car *car);
/* Whether the scheme could change now without the player feeling it. */
bool seat_runs_straight(const struct seat *seat, const struct seat_car *car);
void seat_change_scheme(struct seat *seat, enum steering steering);
/* Lets go of the keys. */
void seat_release(struct seat *seat);

#endif
