/* Slipstream: a car that runs close behind another accelerates harder, to a higher top speed. */
#ifndef DRIFTTY_GAME_SLIPSTREAM_H
#define DRIFTTY_GAME_SLIPSTREAM_H

#include "driftty/game/world.h"

/* Moves the car's `slipstream` on by one step. */
void slipstream_update(struct world *world, int car);

#endif
