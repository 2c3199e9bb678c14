/* The difficulty levels, and how well the rivals drive at each. */
#ifndef DRIFTTY_AI_DIFFICULTY_H
#define DRIFTTY_AI_DIFFICULTY_H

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
    double top;     /* m/s */
    double side;    /* m/s2 in a corner */
    double slip;    /* the sine of the widest slide */
    double twist;   /* radians/s2 from one bend into the next */
    double braking; /* the share of the brakes that it counts on */
};

struct skill {
    struct limits limits;
    double margin;     /* metres left between the car and a wall */
    double smoothing;  /* metres of road over which it straightens the corners */
    double weave;      /* metres to either side, on a straight, when it drives for drift score */
    double item_delay; /* seconds before it considers using an item */
};

/* The most that the car can do and stay on its line. Nobody drives faster. */
extern const struct limits physical_limits;
extern const struct skill difficulty_skills[DIFFICULTIES];

#endif
