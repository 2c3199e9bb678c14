/* The player's choices about input, as plain fields for the table of settings. */
#ifndef DRIFTTY_INPUT_OPTIONS_H
#define DRIFTTY_INPUT_OPTIONS_H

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

struct input_options {
    int steering; /* enum steering */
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

#endif
