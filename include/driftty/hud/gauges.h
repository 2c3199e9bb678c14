/* A car's gauges: the speedometer with its gear and slide meter, and the boost's charge. */
#ifndef DRIFTTY_HUD_GAUGES_H
#define DRIFTTY_HUD_GAUGES_H

#include "driftty/draw/scene.h"

enum { SPEEDOMETER_SHORT_ROWS = 2, SPEEDOMETER_TALL_ROWS = 4 };

/* Adapts to a grid of one row, or of either of the heights above. */
void speedometer_draw(const struct grid *grid, const struct world *world, int car,
                      const struct view_options *options);

/* One row, with the charge, the key that fires it, and the slipstream. */
void boost_gauge_draw(const struct grid *grid, const struct view_scene *scene, int pane);

#endif
