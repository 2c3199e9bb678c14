/* The two ways to earn speed: the boost and the slipstream.
 *
 * Drifting through a corner charges the boost, a wall empties it, and a button fires it. It burns
 * until the gauge is empty or the brake is used. The Thunder item is another thing. A car that runs
 * close behind another is in its slipstream, and accelerates harder, to a higher top speed. */
#ifndef DRIFTTY_GAME_BOOST_H
#define DRIFTTY_GAME_BOOST_H

#include "driftty/game/car.h"
#include "driftty/game/event.h"

struct world;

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
