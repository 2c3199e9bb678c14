/* Drift score: points for sliding, gathered in a chain that is banked or lost. */
#ifndef DRIFTTY_GAME_DRIFT_H
#define DRIFTTY_GAME_DRIFT_H

#include "driftty/game/car.h"
#include "driftty/game/event.h"

struct world;

enum { DRIFT_MAX_MULTIPLIER = 5 };

struct drift {
    int score;    /* banked */
    double chain; /* points at stake, the multiplier included; 0 between chains */
    double combo; /* the multiplier is 1 more than its whole part */
    int straight_ticks;
};

/* Whether the car is sliding enough, and fast enough, to count as drifting. */
bool drift_is_sliding(const struct car *car, const struct body *body);
int drift_multiplier(const struct drift *drift);

void drift_update(struct world *world, int car, struct events *events);
void drift_bank(struct world *world, int car, struct events *events);
void drift_lose(struct world *world, int car, struct events *events);

#endif
