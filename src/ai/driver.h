/* One computer driver. It sees the world, and answers with a command as a player would. */
#ifndef DRIFTTY_AI_DRIVER_H
#define DRIFTTY_AI_DRIVER_H

#include "ai/recovery.h"
#include "ai/steering.h"
#include "ai/traffic.h"

/* What the drivers of one race share. */
struct shared {
    struct lanes courses[RULES_MAX_CARS]; /* by car; those of one model share their lines */
    struct traffic traffic;
    struct recovery_mesh recovery_mesh;
    struct gains gains;
};

struct driver {
    int car;
    const struct personality *personality;
    struct rng rng;
    double form;         /* its share of its usual speed, in this race */
    double mood;         /* the same, for a few seconds */
    double whim;         /* added to the lane that it likes, for as long */
    double mood_left;    /* seconds */
    double mistake_left; /* seconds; below 0, since the last one ended */
    double mistake_lane;
    double item_held; /* seconds */
    struct lane_plan plan;
    struct steering_memory steering;
    struct recovery recovery;
};

void driver_init(struct driver *driver, const struct world *world, int car);
/* Takes the wheel, wherever the car is and whatever it is doing. */
void driver_take_over(struct driver *driver, const struct shared *shared,
                      const struct world *world);
/* The command for the next THINK_TICKS steps. */
struct command driver_think(struct driver *driver, struct shared *shared,
                            const struct world *world);

#endif
