/* The difficulty levels, and how well the rivals drive at each. */
#ifndef DRIFTTY_AI_DIFFICULTY_H
#define DRIFTTY_AI_DIFFICULTY_H

#include "driftty/game/car_model.h"

enum difficulty {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_EXPERT,
    DIFFICULTIES,
};

extern const char *const difficulty_names[DIFFICULTIES];

/* The limits that a driver keeps within. */
struct limits {
    double top;      /* m/s */
    double side;     /* m/s2 in a corner */
    double slip;     /* the sine of the widest slide */
    double twist;    /* radians/s2 from one bend into the next */
    double braking;  /* the fraction of the brakes that it counts on */
    double drag;     /* the same, of a slide's help in slowing */
    double throttle; /* the same, of the throttle's help in turning */
};

/* How one level drives one model of car. */
struct skill {
    struct limits limits;
    struct limits physical; /* the most that the car can do and stay on its line */
    double margin;          /* metres left between the car and a wall */
    double smoothing;       /* metres of road over which it straightens the corners */
    double bend_smoothing;  /* the same in a tight bend: with less, it slides more */
    double free_radius;     /* to it, a metre of length costs as much as a metre of such a bend */
    double weave;           /* metres to either side, on a straight, for drift score */
    double sidestep;        /* how briskly it changes lane, relative to the classic */
    double item_delay;      /* seconds before it considers using an item */
    double boost_charge;    /* that it waits for, unless it is passing */
    double mistakes;        /* under pressure, relative to the usual */
    double effort; /* the fraction by which it pushes behind a player, or eases off ahead */
};

/* `for_score` is for a race that the drift score decides. */
struct skill difficulty_skill(enum difficulty difficulty, const struct car_model *model,
                              bool for_score);

#endif
