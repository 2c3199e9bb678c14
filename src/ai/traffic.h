/* Picks a lane and a speed among the other cars, movers, oil and item boxes, by forecasting each
 * choice for two seconds. The car behind must find its way round; the one in front holds its line.
 */
#ifndef DRIFTTY_AI_TRAFFIC_H
#define DRIFTTY_AI_TRAFFIC_H

#include "ai/lanes.h"

enum { PLAN_TICKS = 4 * THINK_TICKS };
#define PLAN_S (PLAN_TICKS * TICK_S)

/* What is expected of a car. A rival announces its plan; a player's is guessed from the motion. */
struct expected_motion {
    struct lane_plan plan;
    int plan_tick; /* the tick after which the plan was given, or 0 */
    struct forecast forecast;
    int forecast_tick; /* the same for the forecast */
};

struct traffic {
    const struct lanes *lanes; /* by car */
    struct spatial_grid boxes;
    struct expected_motion expected[RULES_MAX_CARS];
    double queued[RULES_MAX_CARS]; /* seconds for which each has lately been held to a crawl */
};

/* What one driver would like, with the road to itself. */
struct preference {
    double lane;
    double clearance; /* metres between it and another car */
    bool blocking;    /* it will move in front of a car that is behind it */
};

void traffic_init(struct traffic *traffic, const struct track *track, const struct lanes *lanes);
void traffic_free(struct traffic *traffic);

/* Tells the others what a car is doing. It holds until the driver's next update. */
void traffic_announce(struct traffic *traffic, const struct world *world, int car,
                      const struct lane_plan *plan);
/* Sets the plan's goal and cap. Call it every PLAN_TICKS. */
void traffic_plan(struct traffic *traffic, const struct world *world, int car,
                  struct preference preference, struct lane_plan *plan);

#endif
