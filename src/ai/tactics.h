/* What a rival means to do: how fast to go, which lane it wants, whom to block or to pass, and when
 * it makes a mistake. A rival with no name only keeps its pace, and ignores the players. */
#ifndef DRIFTTY_AI_TACTICS_H
#define DRIFTTY_AI_TACTICS_H

#include "ai/personality.h"
#include "ai/traffic.h"

struct tactics {
    int car;
    const struct personality *personality;
    struct rng rng;
    double race_pace;  /* its fraction of its usual speed, in this race */
    double pace_noise; /* the same, for a few seconds */
    double lane_noise; /* added to the lane that it prefers, for as long */
    double noise_left; /* seconds */
    double effort;     /* its fraction of its speed, as it pushes or eases off */

    int ahead;           /* the car that it is chasing, or NO_CAR */
    double pressed;      /* seconds for which a player has been on its tail */
    double mistake_left; /* seconds; below 0, since the last one ended */
    double mistake_lane;
    double block_left; /* seconds for which it keeps to the lane that it has moved to */
    double block_lane;
};

struct tactics tactics_start(const struct world *world, int car);
/* Sets the plan's boost and speeds, but for the traffic's. Call it every THINK_TICKS. */
void tactics_set_pace(struct tactics *tactics, const struct skill *skill, const struct world *world,
                      struct lane_plan *plan);
/* Looks at the cars around it, and says where it would like to be. Call it every PLAN_TICKS. */
struct preference tactics_update(struct tactics *tactics, const struct lanes *lanes,
                                 const struct world *world, const struct lane_plan *plan);

#endif
