/* Signs at a pane's edge for what is out of sight: the next corner, hunters, the other player. */
#ifndef DRIFTTY_HUD_EDGE_ARROWS_H
#define DRIFTTY_HUD_EDGE_ARROWS_H

#include "driftty/draw/scene.h"
#include "driftty/draw/viewport.h"

void edge_arrows_draw(const struct viewport *viewport, const struct view_scene *scene, int car);

#endif
