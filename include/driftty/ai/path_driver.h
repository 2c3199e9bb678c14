/* Drives one car along paths through an arena: round movers, and backwards out of a jam. */
#ifndef DRIFTTY_AI_PATH_DRIVER_H
#define DRIFTTY_AI_PATH_DRIVER_H

#include "driftty/game/world.h"
#include "driftty/nav/path.h"

enum { PATH_THINK_TICKS = TICKS_PER_SECOND / 30, PATH_PLAN_TICKS = TICKS_PER_SECOND / 10 };

struct driving_style {
    double top_speed;    /* m/s */
    double corner_speed; /* m/s into a right angle */
    double lock;         /* radians of wheel that it uses at most, at speed */
};

/* Starts zeroed, but for `rng`. */
struct path_driver {
    struct rng rng;
    double age;           /* seconds since this hunter appeared */
    struct nav_path path; /* empty when there is nowhere to go */
    vec2 goal;
    int slow_ticks, backing_ticks;
    double backing_wheel;
    struct command held;
};

/* False, and the path is empty, when there is no way. */
bool path_driver_plan(struct path_driver *driver, struct nav_finder *finder, vec2 from, vec2 goal);
/* Follows the path, or stops without one. Call it every PATH_THINK_TICKS. */
struct command path_driver_drive(struct path_driver *driver, const struct world *world, int car,
                                 struct driving_style style);

#endif
