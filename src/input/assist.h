/* Driving assists for hold steering on a road, in the cars that slide too far to go where they
 * face. They act only on a turn that the player began. */
#ifndef DRIFTTY_INPUT_ASSIST_H
#define DRIFTTY_INPUT_ASSIST_H

#include "driftty/game/world.h"

/* Starts zeroed. */
struct assist {
    int side;      /* of the last turn: -1 for left, 1 for right */
    int ticks;     /* left in which to finish it */
    double target; /* the heading that finishes it */
};

/* Amends one step's command. `side` is that of the steering key which is down, or 0. */
void assist_step(struct assist *assist, int side, const struct world *world, int car,
                 struct command *command);

#endif
