/* What sets one rival's driving apart from another's. It is the same in every race. */
#ifndef DRIFTTY_AI_PERSONALITY_H
#define DRIFTTY_AI_PERSONALITY_H

#include "driftty/game/rules.h"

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

/* The autopilot's is neutral, and so is that of a rival who is alone. */
const struct personality *personality_of(const struct rules *rules, int car);

#endif
