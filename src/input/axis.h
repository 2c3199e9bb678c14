/* Two buttons as one steering axis, with gravity and a dead zone. */
#ifndef DRIFTTY_INPUT_AXIS_H
#define DRIFTTY_INPUT_AXIS_H

#include "driftty/game/car.h"
#include "input/button.h"

/* Starts zeroed. */
struct axis {
    double position;
    int latest; /* the side pressed last, which wins while both are down */
};

/* Moves it on by one step, and returns where it stands, from -1 to 1. It moves as fast as the
 * model's wheel can, so it adds no delay of its own. */
double axis_step(struct axis *axis, const struct car_model *model, const struct button *left,
                 const struct button *right);

#endif
