/* A road as the rivals know it: the racing line, a line down each side, and the speeds on them.
 *
 * A lane is a blend of these, from -1 for the left line through 0 to 1 for the right. Each line is
 * smooth and stays in the corridor, so every lane does too, and a driver can pass anywhere by
 * choosing one number. */
#ifndef DRIFTTY_AI_COURSE_H
#define DRIFTTY_AI_COURSE_H

#include "driftty/ai/corridor.h"
#include "driftty/ai/skill.h"
#include "driftty/game/world.h"

enum line { LINE_LEFT, LINE_RACING, LINE_RIGHT, LINES };

/* Where a line crosses a gate. The speeds leave room to brake for what follows. */
struct node {
    vec2 at, direction;
    double offset;    /* to the right of the gate's centre */
    double length;    /* to the next node */
    double curvature; /* positive turns right */
    double grip;      /* of the surface */
    double speed;     /* that the level's nerve allows, but for its top speed */
    double limit;     /* that the car allows, and the track's author */
};

struct course {
    const struct track *track;
    const struct skill *skill;
    struct room *rooms;
    struct node *lines[LINES]; /* a node for each gate */
};

/* A share of the way from a gate to the next. */
struct course_place {
    int gate;
    double share;
};

/* The track must have gates. For drift score, the lines weave down the straights. */
void course_build(struct course *course, const struct track *track, const struct skill *skill,
                  bool for_score);
void course_free(struct course *course);

struct course_place course_place_of(const struct world *world, int car);
struct course_place course_advance(const struct course *course, struct course_place place,
                                   double lane, double metres);
/* The lane at that place, as if there were a node. */
struct node course_node(const struct course *course, struct course_place place, double lane);
/* How far the side line on that lane's side lies from the racing line. Never 0. */
double course_lane_width(const struct course *course, struct course_place place, double lane);
/* The lane nearest to a point at that place. */
double course_lane_of(const struct course *course, struct course_place place, vec2 point);
/* How many metres outside the corridor a point at that place is; negative inside it. */
double course_outside(const struct course *course, struct course_place place, vec2 point);

#endif
