/* What sets drivers apart: the level's skill, and each rival's character. */
#ifndef DRIFTTY_AI_SKILL_H
#define DRIFTTY_AI_SKILL_H

#include "driftty/ai/difficulty.h"

/* How hard a driver dares to push. */
struct limits {
    double top;     /* m/s */
    double side;    /* m/s2 in a corner */
    double slip;    /* the sine of the widest slide */
    double twist;   /* radians/s2 from one bend into the next */
    double braking; /* the share of the brakes that it counts on */
};

struct skill {
    struct limits limits;
    double margin;     /* metres left between the car and a wall */
    double foresight;  /* metres of road over which it straightens the corners */
    double weave;      /* metres to either side, on a straight, when it drives for drift score */
    double item_delay; /* seconds before it thinks of using an item */
};

/* The same in every race. Speeds are shares of the level's. */
struct personality {
    double straights, corners;
    double lane;      /* that it likes, from -1 on the left to 1 */
    double clearance; /* metres that it leaves beside another car */
    double patience;  /* seconds that it saves an item for a good moment */
};

/* The most that the car can do and stay on its line. Nobody drives faster. */
extern const struct limits skill_limit;
extern const struct skill skill_levels[DIFFICULTIES];

/* Rivals count from 0. Players count below that, and the autopilot gives them the plainest. */
const struct personality *skill_personality(int rival);

#endif
