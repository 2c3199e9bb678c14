/* The line under a pane that shows the boost's charge, its key, and the slipstream. */
#ifndef DRIFTTY_HUD_BOOST_GAUGE_H
#define DRIFTTY_HUD_BOOST_GAUGE_H

#include "driftty/draw/scene.h"

void boost_gauge_draw(const struct grid *grid, const struct view_scene *scene, int pane);

#endif
