/* Plays a pursuit in a player's car: attacks while it has shots, and drifts away to reload. */
#ifndef DRIFTTY_AI_PURSUIT_AUTOPILOT_H
#define DRIFTTY_AI_PURSUIT_AUTOPILOT_H

#include "driftty/ai/path_driver.h"

/* Call it every PATH_THINK_TICKS, and with `replan` every PATH_PLAN_TICKS. */
struct command pursuit_autopilot(struct path_driver *path_driver, struct nav_finder *finder,
                                 const struct world *world, int player, bool replan);

#endif
