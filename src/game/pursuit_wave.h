/* The waves of a pursuit: how many hunters come, and when and where each appears. */
#ifndef DRIFTTY_GAME_PURSUIT_WAVE_H
#define DRIFTTY_GAME_PURSUIT_WAVE_H

#include "driftty/game/world.h"

/* Clearing a wave scores these points times its number. */
enum { WAVE_POINTS = 250 };

/* Puts hunter i down, facing the nearest player. */
void wave_spawn_hunter(struct world *world, int hunter, vec2 at);
void wave_remove_hunter(struct world *world, int car);
void wave_update(struct world *world, struct events *events);

#endif
