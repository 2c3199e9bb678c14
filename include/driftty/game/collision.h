/* Moves the world's bodies, and decides what each contact means for the game. */
#ifndef DRIFTTY_GAME_COLLISION_H
#define DRIFTTY_GAME_COLLISION_H

#include "driftty/game/world.h"

/* A new contact that closes faster than this is a hit. */
#define COLLISION_HIT_MPS 2.0

void collision_step(struct world *world, struct events *events);

#endif
