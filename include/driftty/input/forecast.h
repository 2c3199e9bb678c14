/* Foresees where a car would slide in the next second if it were turned to some heading. */
#ifndef DRIFTTY_INPUT_FORECAST_H
#define DRIFTTY_INPUT_FORECAST_H

#include "driftty/game/world.h"

/* Turns, in radians to one side of the car's heading. */
struct turn_range {
    int side; /* -1 for left, 1 for right */
    double least, wish, most;
};

/* The turn in the range that best trades nearness to the wish against staying on the road. */
double forecast_best_turn(const struct world *world, int car, struct turn_range range);

#endif
