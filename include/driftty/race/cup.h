/* The standings of a cup: points for each place, over five races with the same cars. */
#ifndef DRIFTTY_RACE_CUP_H
#define DRIFTTY_RACE_CUP_H

#include "driftty/game/world.h"

enum { CUP_ROUNDS = 5 };

/* Starts zeroed. */
struct cup {
    int rounds; /* that have been scored */
    int cars;
    int points[CUP_ROUNDS][RULES_MAX_CARS];
};

/* Scores a race that is over, or that a room has stopped. A car that did not finish gets nothing,
 * unless it has a score in a drift race, or has done a lap of a race that nobody finished. */
void cup_score(struct cup *cup, const struct world *world);
int cup_total(const struct cup *cup, int car);
/* From 1. Of two with the same total, the one that did better most recently is ahead. */
int cup_place(const struct cup *cup, int car);
int cup_car_in_place(const struct cup *cup, int place);

#endif
