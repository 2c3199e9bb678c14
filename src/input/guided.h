/* Guided steering: Left and Right move a target heading, which the ordinary wheel then reaches.
 *
 * A press turns the target by a notch. A press has no length, so where the road bends its way, or
 * the car has veered the other way, the road decides: the turn goes on until the car points along
 * the road. A turn never follows a bend to the other side, and between turns the car goes straight.
 * While a drift chain runs, a press on a straight is a flick: a slide across the road that
 * straightens before the wall. */
#ifndef DRIFTTY_INPUT_GUIDED_H
#define DRIFTTY_INPUT_GUIDED_H

#include "driftty/game/world.h"
#include "driftty/input/bindings.h"
#include "input/button.h"

/* Starts zeroed, which is also how to call off a turn. */
struct guided {
    bool steering; /* the car has yet to settle on the target */
    double target;
    double strays; /* a fading count of the turns that the road did not ask for */

    int side;                /* of the turn under way: -1 for left, 1 for right, 0 for none */
    bool on_road;            /* the road shapes it */
    bool needs_second_press; /* the road will not shape it, unless the key comes again */
    int ticks;               /* that it has lasted */
    double extra_turn;       /* radians by which further presses have tightened it */
    double exit;     /* the heading that it may unwind to: the furthest that the road has turned */
    double after;    /* seconds on the move since the key could last have been down */
    double insisted; /* seconds for which the key has been kept up with no bend to take */
};

/* Takes one step's keys, and returns the command's `steer`. */
int8_t guided_step(struct guided *guided, const struct button buttons[DRIVING_ACTIONS],
                   const struct world *world, int car);

#endif
