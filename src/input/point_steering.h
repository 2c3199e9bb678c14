/* Point steering: the four driving keys name a compass heading, and two together a diagonal. */
#ifndef DRIFTTY_INPUT_POINT_STEERING_H
#define DRIFTTY_INPUT_POINT_STEERING_H

#include "driftty/base/vec.h"
#include "driftty/input/bindings.h"
#include "input/button.h"

/* Starts zeroed. */
struct point_steering {
    vec2 way; /* each part is -1, 0 or 1; both are 0 until a key is pressed */
    enum action last;
    double since_last; /* seconds */
    /* A diagonal gives way to this one key when the time runs out, unless both prove to be down. */
    enum action doubt;
    double doubt_left;
};

/* Takes one step's keys. True if one of them was pressed. */
bool point_steering_step(struct point_steering *compass,
                         const struct button buttons[DRIVING_ACTIONS]);

#endif
