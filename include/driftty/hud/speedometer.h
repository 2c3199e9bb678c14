/* The speedometer, with the gear and the slide meter. */
#ifndef DRIFTTY_HUD_SPEEDOMETER_H
#define DRIFTTY_HUD_SPEEDOMETER_H

#include "driftty/base/grid.h"
#include "driftty/draw/options.h"
#include "driftty/game/world.h"

enum { SPEEDOMETER_SHORT_ROWS = 2, SPEEDOMETER_TALL_ROWS = 4 };

/* Adapts to a grid of one row, or of either of the heights above. */
void speedometer_draw(const struct grid *grid, const struct world *world, int car,
                      const struct view_options *options);

#endif
