/* The speedometer, with the gear and the slide. */
#ifndef DRIFTTY_VIEW_GAUGE_H
#define DRIFTTY_VIEW_GAUGE_H

#include "driftty/base/grid.h"
#include "driftty/game/world.h"
#include "driftty/view/options.h"

enum { GAUGE_SHORT_ROWS = 2, GAUGE_TALL_ROWS = 4 };

/* Suits itself to a grid of one row, or of either of the heights above. */
void gauge_draw(const struct grid *grid, const struct world *world, int car,
                const struct view_options *options);

#endif
