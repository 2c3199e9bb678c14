/* What a rival means to do: how fast to go, which lane it wants, whom to block or to pass, and when
 * it makes a mistake. A rival with no name only keeps its pace, and ignores the players. */
#ifndef DRIFTTY_AI_TACTICS_H
#define DRIFTTY_AI_TACTICS_H

#include "ai/traffic.h"

/* What sets one rival's driving apart from another's. It is the same in every race. */
struct personality {
    double straights, corners; /* fractions of the level's speed */
    double lane;               /* that it prefers, from -1 on the left to 1 */
    double clearance;          /* metres that it leaves beside another car */
    double item_hold_time;     /* seconds that it saves an item for a good moment */

    /* The habits, which are all 0 for a rival with no name. */
    double block;     /* the fraction of the way that it moves to a pursuer's lane; below 0, away */
    double tow;       /* the same, to the lane of the car ahead, for its slipstream */
    double dive;      /* the same, to the inside of a bend, to pass */
    double calm;      /* the fraction of mistakes that it avoids; below 0 it makes more */
    double stamina;   /* the fraction of pace that it gains from the start to the finish */
    double erratic;   /* the fraction by which its pace wanders, beyond the usual */
    bool saves_boost; /* for passing, while there is a car to pass */
};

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

/* Whether now is a good moment to use its item. An impatient driver settles for a worse one, to
 * free the slot. */
bool item_use_now(const struct lanes *lanes, const struct world *world, int car,
                  const struct lane_plan *plan, bool impatient);

#endif
