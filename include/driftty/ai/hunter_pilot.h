/* Drives one car along paths through an arena: round movers, and backwards out of a jam. */
#ifndef DRIFTTY_AI_HUNTER_PILOT_H
#define DRIFTTY_AI_HUNTER_PILOT_H

#include "driftty/game/world.h"
#include "driftty/nav/path.h"

enum { PILOT_THINK_TICKS = TICKS_PER_SECOND / 30, PILOT_PLAN_TICKS = TICKS_PER_SECOND / 10 };

struct pilot_style {
    double top_speed;    /* m/s */
    double corner_speed; /* m/s into a right angle */
    double lock;         /* radians of wheel that it dares at speed */
};

/* Starts zeroed, but for the generator. */
struct pilot {
    struct rng rng;
    double hunted;        /* seconds since this hunter appeared */
    struct nav_path path; /* empty when there is nowhere to go */
    vec2 goal;
    int slow_ticks, backing_ticks;
    double backing_wheel;
    struct command held;
};

/* False, and the path is empty, when there is no way. */
bool pilot_plan(struct pilot *pilot, struct nav_finder *finder, vec2 from, vec2 goal);
/* Follows the path, or stops without one. Call it every PILOT_THINK_TICKS. */
struct command pilot_drive(struct pilot *pilot, const struct world *world, int car,
                           struct pilot_style style);

#endif
