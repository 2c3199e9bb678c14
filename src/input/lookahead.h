/* Looks down the road for the steering schemes: how it bends, and where a turn would take the car.
 */
#ifndef DRIFTTY_INPUT_LOOKAHEAD_H
#define DRIFTTY_INPUT_LOOKAHEAD_H

#include "driftty/game/world.h"

/* The road ahead, relative to a turn. Angles are radians toward the turn's side. */
struct road_ahead {
    double speed;
    vec2 settle;            /* where the slide will have carried the car */
    struct track_spot near; /* the road there */
    struct track_spot far;  /* and about a second on */
    double road;            /* from the car's heading to the near road; over pi to turn round */
    double bend;            /* from the near road to the line that joins the two */
};

/* Turns, in radians to one side of the car's heading. */
struct turn_range {
    int side; /* -1 for left, 1 for right */
    double least, wanted, most;
};

/* For how many seconds, in effect, a slide carries the car on. */
double lookahead_slide_time(const struct world *world, int car);
struct road_ahead lookahead_road(const struct world *world, int car, int side);
/* The turn in the range that best trades closeness to `wanted` against staying on the road. */
double lookahead_best_turn(const struct world *world, int car, struct turn_range range);

#endif
