/* A road as the rivals in one model of car know it: the racing line, a line down each side, and
 * the speeds on them.
 *
 * A lane is a blend of these, from -1 for the left line through 0 to 1 for the right. Each line is
 * smooth and stays in the corridor, so every lane does too, and a driver can pass anywhere by
 * choosing one number. */
#ifndef DRIFTTY_AI_LANES_H
#define DRIFTTY_AI_LANES_H

#include "ai/line.h"
#include "driftty/game/world.h"

enum line { LINE_LEFT, LINE_RACING, LINE_RIGHT, LINES };

struct lanes {
    const struct track *track;
    const struct car_model *model;
    const struct skill *skill;
    struct gate_range *gate_ranges;
    struct node *lines[LINES]; /* the racing line's nodes are on the gates, and the rest abreast */
};

/* The track must have gates. For drift score, the lines weave down the straights. */
void lanes_build(struct lanes *lanes, const struct track *track, const struct car_model *model,
                 const struct skill *skill, bool for_score);
void lanes_free(struct lanes *lanes);

/* The place on the racing line that a car is abreast of. */
struct line_position lanes_position_of(const struct lanes *lanes, const struct world *world,
                                       int car);
struct line_position lanes_advance(const struct lanes *lanes, struct line_position line_pos,
                                   double lane, double metres);
/* The lane at that place, as if there were a node. */
struct node lanes_node(const struct lanes *lanes, struct line_position line_pos, double lane);
/* How far the side line on that lane's side lies from the racing line. Never 0. */
double lanes_lane_width(const struct lanes *lanes, struct line_position line_pos, double lane);
/* The lane nearest to a point at that place. */
double lanes_lane_of(const struct lanes *lanes, struct line_position line_pos, vec2 point);
/* How many metres outside the corridor a car is; negative inside it. */
double lanes_outside(const struct lanes *lanes, const struct world *world, int car);

#endif
