/* The knockout: at fixed times the last car is out, until one is left. It has no state of its own,
 * so a replay shows all of it. */
#ifndef DRIFTTY_GAME_KNOCKOUT_H
#define DRIFTTY_GAME_KNOCKOUT_H

#include "driftty/game/event.h"

struct world;

/* The first car goes out later, since the field starts in a queue. */
enum { KNOCKOUT_FIRST_S = 20, KNOCKOUT_EVERY_S = 16, KNOCKOUT_WARNING_S = 5 };

/* Needs the places of this step. */
void knockout_update(struct world *world, struct events *events);

/* The race time at which that many cars are out. */
int knockout_time(int cars_out);
int knockout_cars_left(const struct world *world);
/* Until the next car is out, rounded up. */
int knockout_seconds_left(const struct world *world);
/* The car that would be out next. NO_CAR before the start, after the end and in other modes. */
int knockout_last_car(const struct world *world);

#endif
