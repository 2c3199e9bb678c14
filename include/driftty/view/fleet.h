/* Every car in a pane, with the ghost below them and the followed car on top. */
#ifndef DRIFTTY_VIEW_FLEET_H
#define DRIFTTY_VIEW_FLEET_H

#include "driftty/view/easel.h"
#include "driftty/view/view.h"

/* The followed car's headlights, which go under everything else. */
void fleet_draw_beam(const struct easel *easel, const struct view_scene *scene, int followed);
void fleet_draw(const struct easel *easel, const struct view_scene *scene, int followed);

#endif
