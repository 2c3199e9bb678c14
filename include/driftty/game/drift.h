/* What driving well earns: the drift score, the boost and the slipstream. The score is points for
 * sliding, gathered in a chain that is banked or lost. */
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

/* The two ways to earn speed: the boost and the slipstream.
 *
 * Drifting through a corner charges the boost, a wall empties it, and a button fires it. It burns
 * until the gauge is empty or the brake is used. The Thunder item is another thing. A car that runs
 * close behind another is in its slipstream, and accelerates harder, to a higher top speed. */

/* The least charge that can be fired. */
#define BOOST_READY_CHARGE 0.25

/* Whether that car has a boost in this race. In an arena, drifting reloads the gun instead. */
bool boost_is_fitted(const struct world *world, int car);
bool boost_is_ready(const struct car *car);

/* Does nothing unless it is ready. */
void boost_fire(struct world *world, int car, struct events *events);
/* Burns it or charges it, for one step. */
void boost_update(struct world *world, int car, struct events *events);
void boost_lose(struct world *world, int car, struct events *events);

/* Moves the car's `slipstream` on by one step. */
void slipstream_update(struct world *world, int car);

#endif
