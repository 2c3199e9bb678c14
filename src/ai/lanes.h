/* The lanes that rivals in one model of car drive: the racing line, a line down each side, and
 * the speeds on them. Also a driver's plan among them, and a forecast of where that takes the car.
 *
 * A lane blends the lines, from -1 for the left line through 0 to 1 for the right. Each line is
 * smooth and stays in the corridor, so every lane does too, and a driver can pass anywhere by
 * choosing one number. */
#ifndef DRIFTTY_AI_LANES_H
#define DRIFTTY_AI_LANES_H

#include "ai/line.h"
#include "driftty/game/world.h"

enum { THINK_TICKS = TICKS_PER_SECOND / 30 };
#define THINK_S (THINK_TICKS * TICK_S)

enum { FORECAST_STEPS = 8 };
#define FORECAST_STEP_S 0.25

enum line { LINE_LEFT, LINE_RACING, LINE_RIGHT, LINES };

struct lanes {
    const struct track *track;
    const struct car_model *model;
    struct skill skill;
    struct gate_range *gate_ranges;
    struct node *lines[LINES]; /* the racing line's nodes are on the gates, and the rest abreast */
};

/* The lane and the speed that a driver wants. */
struct lane_plan {
    double lane, goal; /* the lane that it is in eases toward the goal */
    double sidestep;   /* m/s to the right, on the way there */
    double corners;    /* its fraction of the level's speed */
    double least;      /* m/s that it keeps to where the car can, when time is short */
    double top;        /* m/s on a straight */
    double cap;        /* m/s that the traffic allows */
    double boost_top;  /* m/s that it would boost to */
    bool boost;        /* it would fire its boost, where the road allows */
};

/* A car's position now, and at the end of each step. */
struct forecast {
    vec2 at[FORECAST_STEPS + 1];
};

/* The track must have gates. `for_score` is for a race that the drift score decides. */
void lanes_build(struct lanes *lanes, const struct track *track, const struct car_model *model,
                 enum difficulty difficulty, bool for_score);
void lanes_free(struct lanes *lanes);

/* The position on the racing line that a car is abreast of. */
struct line_position lanes_position_of(const struct lanes *lanes, const struct world *world,
                                       int car);
struct line_position lanes_advance(const struct lanes *lanes, struct line_position along,
                                   double lane, double metres);
/* The lane at that position, as if there were a node. */
struct node lanes_node(const struct lanes *lanes, struct line_position along, double lane);
/* How far the side line on that lane's side lies from the racing line. Never 0. */
double lanes_lane_width(const struct lanes *lanes, struct line_position along, double lane);
/* The lane nearest to a point at that position. */
double lanes_lane_of(const struct lanes *lanes, struct line_position along, vec2 point);
double lanes_lane_of_car(const struct lanes *lanes, const struct world *world, int car);
/* How many metres outside the corridor a car is; negative inside it. */
double lanes_outside(const struct lanes *lanes, const struct world *world, int car);

static inline double lanes_plan_speed(const struct lane_plan *plan, const struct node *node)
{
    const double preferred = real_min(node->speed * plan->corners, plan->top);
    return real_min(real_max(preferred, plan->least), real_min(node->limit, plan->cap));
}

/* Moves the plan's lane toward its goal for that long. */
void lanes_ease_plan(struct lane_plan *plan, const struct lanes *lanes, struct line_position along,
                     double speed, double seconds);
void lanes_forecast(struct lane_plan plan, const struct lanes *lanes, const struct world *world,
                    int car, struct forecast *forecast);

#endif
