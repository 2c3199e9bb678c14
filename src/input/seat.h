/* One person's controls at this terminal: their buttons, gamepad and pointer become a command, by
 * whichever steering scheme is in force. */
#ifndef DRIFTTY_INPUT_SEAT_H
#define DRIFTTY_INPUT_SEAT_H

#include "driftty/input/options.h"
#include "input/assist.h"
#include "input/guided.h"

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

/* Starts zeroed, but for the scheme. */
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
    bool no_assist;
    struct guided guided;
    struct point_steering point;
    double trim;  /* radians that the road adds to point steering's heading */
    int8_t steer; /* of the last command */
    int rescues;  /* the car's, a step ago */
};

struct command seat_step(struct seat *seat, const struct world *world, int car);
/* Whether the scheme could change now without the player feeling it. */
bool seat_runs_straight(const struct seat *seat, const struct world *world, int car);
void seat_change_scheme(struct seat *seat, enum steering steering);
/* Lets go of the keys. */
void seat_release(struct seat *seat);

#endif
