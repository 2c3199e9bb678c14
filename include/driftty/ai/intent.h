/* What a driver means to do, and where that will take the car. */
#ifndef DRIFTTY_AI_INTENT_H
#define DRIFTTY_AI_INTENT_H

#include "driftty/ai/course.h"

enum { THINK_TICKS = TICKS_PER_SECOND / 30 };
#define THINK_S (THINK_TICKS * TICK_S)

enum { FORECAST_STEPS = 8 };
#define FORECAST_STEP_S 0.25

struct lane_intent {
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

static inline double intent_speed(const struct lane_intent *intent, const struct node *node)
{
    const double liked = real_min(node->speed * intent->corners, intent->top);
    return real_min(real_max(liked, intent->least), real_min(node->limit, intent->cap));
}

/* Moves the lane on for that long. */
void intent_ease(struct lane_intent *intent, const struct course *course, struct place place,
                 double speed, double seconds);
void intent_forecast(struct lane_intent intent, const struct course *course,
                     const struct world *world, int car, struct forecast *forecast);

#endif
