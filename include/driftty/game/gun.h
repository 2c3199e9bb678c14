/* The players' guns in pursuit: firing, reloading by drifting, and what a shot does and scores. */
#ifndef DRIFTTY_GAME_GUN_H
#define DRIFTTY_GAME_GUN_H

#include "driftty/game/world.h"

#define GUN_SHOT_MPS 80.0

/* A kill scores its points times the chain, times one more than the shot's bounces. */
enum { GUN_BOUNCES = 3, GUN_KILL_POINTS = 100, GUN_LONGEST_CHAIN = 5 };

void gun_fire(struct world *world, int player, struct command command, struct events *events);
void gun_update(struct world *world, int player, struct events *events);
/* A bullet, which is entity `shot`, touched entity `other` or SPACE_WALL. */
void gun_shot_hit(struct world *world, int shot, int other, const struct contact *contact,
                  struct events *events);

/* The hunter that a shot along the heading would bend toward, or NO_CAR. */
int gun_target(const struct world *world, int player);

#endif
