/* What a driver means to do, and where that will take the car. */
#ifndef DRIFTTY_AI_LANE_PLAN_H
#define DRIFTTY_AI_LANE_PLAN_H

#include "ai/lanes.h"

enum { THINK_TICKS = TICKS_PER_SECOND / 30 };
#define THINK_S (THINK_TICKS * TICK_S)

enum { FORECAST_STEPS = 8 };
#define FORECAST_STEP_S 0.25

struct lane_plan {
    double lane, goal; /* the lane that it is in eases toward the goal */
    double sidestep;   /* m/s to the right, on the way there */
    double corners;    /* its share of the level's speed */
    double least;      /* m/s that it keeps to where the car can, when time is short */
    double top;        /* m/s on a straight */
    double cap;        /* m/s that the traffic allows */
};

/* The present, and the end of each step. */
struct forecast {
    vec2 at[FORECAST_STEPS + 1];
};

static inline double plan_speed(const struct lane_plan *plan, const struct node *node)
{
    const double liked = real_min(node->speed * plan->corners, plan->top);
    return real_min(real_max(liked, plan->least), real_min(node->limit, plan->cap));
}

/* Moves the lane on for that long. */
void plan_ease(struct lane_plan *plan, const struct lanes *lanes, struct line_position line_pos,
               double speed, double seconds);
void plan_forecast(struct lane_plan plan, const struct lanes *lanes, const struct world *world,
                   int car, struct forecast *forecast);

#endif
