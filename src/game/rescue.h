/* Puts a lost car back on the road: at rest, facing the right way, and never further on. */
#ifndef DRIFTTY_GAME_RESCUE_H
#define DRIFTTY_GAME_RESCUE_H

#include "driftty/game/world.h"

/* Does nothing just after the last rescue, so that a held key rescues once. */
void rescue_car(struct world *world, int car, struct events *events);

#endif
