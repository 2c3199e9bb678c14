/* Turns a wanted wheel angle or heading into a command's steer, for the AI and steering assists. */
#ifndef DRIFTTY_AI_WHEEL_H
#define DRIFTTY_AI_WHEEL_H

#include "driftty/game/car.h"

/* The steer that brings the wheel to that angle, if the command is held for `ticks` steps. */
int8_t wheel_turn_to(const struct car *car, double wheel, int ticks);
/* The steer that turns the car by `error` radians as fast as it can without swinging past. */
int8_t wheel_steer(const struct car *car, double speed, double error, int ticks);

#endif
