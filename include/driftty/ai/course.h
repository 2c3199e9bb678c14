/* A road as the rivals in one model of car know it: the racing line, a line down each side, and
 * the speeds on them.
 *
 * A lane is a blend of these, from -1 for the left line through 0 to 1 for the right. Each line is
 * smooth and stays in the corridor, so every lane does too, and a driver can pass anywhere by
 * choosing one number. */
#ifndef DRIFTTY_AI_COURSE_H
#define DRIFTTY_AI_COURSE_H

#include "driftty/ai/line.h"
#include "driftty/game/world.h"

enum line { LINE_LEFT, LINE_RACING, LINE_RIGHT, LINES };

struct course {
    const struct track *track;
    const struct car_model *model;
    const struct skill *skill;
    struct room *rooms;
    struct node *lines[LINES]; /* the racing line's nodes are on the gates, and the rest abreast */
};

/* The track must have gates. For drift score, the lines weave down the straights. */
void course_build(struct course *course, const struct track *track, const struct car_model *model,
                  const struct skill *skill, bool for_score);
void course_free(struct course *course);

/* The place on the racing line that a car is abreast of. */
struct place course_place_of(const struct course *course, const struct world *world, int car);
struct place course_advance(const struct course *course, struct place place, double lane,
                            double metres);
/* The lane at that place, as if there were a node. */
struct node course_node(const struct course *course, struct place place, double lane);
/* How far the side line on that lane's side lies from the racing line. Never 0. */
double course_lane_width(const struct course *course, struct place place, double lane);
/* The lane nearest to a point at that place. */
double course_lane_of(const struct course *course, struct place place, vec2 point);
/* How many metres outside the corridor a car is; negative inside it. */
double course_outside(const struct course *course, const struct world *world, int car);

#endif
