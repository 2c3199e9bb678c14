/* Every car in a pane, with the ghost below them and the followed car on top. */
#ifndef DRIFTTY_VIEW_CAR_LAYER_H
#define DRIFTTY_VIEW_CAR_LAYER_H

#include "driftty/draw/scene.h"
#include "driftty/draw/viewport.h"

void car_layer_draw(const struct viewport *viewport, const struct view_scene *scene, int followed);
/* Tags, sights and names, which are text, and so come after a raster has been turned into cells. */
void car_layer_draw_labels(const struct viewport *viewport, const struct view_scene *scene,
                           int followed);

#endif
