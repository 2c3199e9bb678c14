/* One player's place at the controls: their buttons, gamepad and pointer become a command, by
 * whichever steering scheme is in force. */
#ifndef DRIFTTY_INPUT_SEAT_H
#define DRIFTTY_INPUT_SEAT_H

#include "driftty/input/options.h"
#include "input/axis.h"
#include "input/guided.h"
#include "input/pedals.h"
#include "input/point_steering.h"

/* A gamepad's axes, after the options have had their say. */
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
    struct guided guided;
    struct point_steering compass;
    double trim;  /* radians that the road adds to the compass's heading */
    int8_t steer; /* of the last command */
    int rescues;  /* the car's, a step ago */
};

struct command seat_step(struct seat *seat, const struct world *world, int car);
/* Whether the scheme could change now without the player feeling it. */
bool seat_is_calm(const struct seat *seat, const struct world *world, int car);
void seat_change_scheme(struct seat *seat, enum steering steering);
/* Lets go of the keys. */
void seat_release(struct seat *seat);

#endif
