/* Plays a pursuit in a player's car: attacks while it has shots, and drifts away to reload. */
#ifndef DRIFTTY_AI_PURSUIT_AUTOPILOT_H
#define DRIFTTY_AI_PURSUIT_AUTOPILOT_H

#include "driftty/ai/hunter_pilot.h"

/* Call it every PILOT_THINK_TICKS, and with `replan` every PILOT_PLAN_TICKS. */
struct command pursuit_autopilot(struct pilot *pilot, struct nav_finder *finder,
                                 const struct world *world, int player, bool replan);

#endif
