/* Every car in a pane, with the ghost below them and the followed car on top. */
#ifndef DRIFTTY_VIEW_CAR_LAYER_H
#define DRIFTTY_VIEW_CAR_LAYER_H

#include "driftty/draw/scene.h"
#include "driftty/draw/viewport.h"

/* The followed car's headlights, which go under everything else. */
void car_layer_draw_beam(const struct viewport *viewport, const struct view_scene *scene,
                         int followed);
void car_layer_draw(const struct viewport *viewport, const struct view_scene *scene, int followed);

#endif
