/* The computer's drivers for one race on a road: their personalities, pace and mistakes. */
#ifndef DRIFTTY_AI_RIVALS_H
#define DRIFTTY_AI_RIVALS_H

#include "driftty/ai/difficulty.h"
#include "driftty/ai/gains.h"
#include "driftty/game/world.h"

struct rivals;

/* There is a driver for every car, since the autopilot can take a player's at any time. */
struct rivals *rivals_new(const struct world *world, enum difficulty difficulty);
void rivals_free(struct rivals *rivals);
/* Call it every step for each car that it drives. A driver thinks 30 times a second. */
struct command rivals_drive(struct rivals *rivals, const struct world *world, int car);

/* The steering gains of all its drivers. They start as gains_of the track, and may change at any
 * time. */
void rivals_set_gains(struct rivals *rivals, struct gains gains);

#endif
