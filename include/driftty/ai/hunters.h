/* The computer's drivers for one pursuit: the hunters, and an autopilot for each player. */
#ifndef DRIFTTY_AI_HUNTERS_H
#define DRIFTTY_AI_HUNTERS_H

#include "driftty/ai/difficulty.h"
#include "driftty/game/world.h"
#include "driftty/nav/path.h"

enum { PATH_THINK_TICKS = TICKS_PER_SECOND / 30, PATH_PLAN_TICKS = TICKS_PER_SECOND / 10 };

/* Drives one car along paths: round movers, and backwards out of a jam. Starts zeroed, but for
 * `rng`. */
struct path_driver {
    struct rng rng;
    double age;           /* seconds since this hunter appeared */
    struct nav_path path; /* empty when there is nowhere to go */
    vec2 goal;
    int slow_ticks, backing_ticks;
    double backing_wheel;
    struct command held;
};

/* An overlay may read the mesh, and the path of each car that is present. */
struct hunters {
    struct nav_mesh mesh;
    struct nav_finder *finder;
    enum difficulty difficulty;
    struct path_driver path_drivers[WORLD_CARS];
};

struct hunters *hunters_new(const struct world *world, enum difficulty difficulty);
/* Accepts null. */
void hunters_free(struct hunters *hunters);
/* Call it every step for each car that it drives. A driver thinks 30 times a second, and finds a
 * new path 10 times a second. */
struct command hunters_drive(struct hunters *hunters, const struct world *world, int car);

#endif
