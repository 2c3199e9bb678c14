/* The things on a track that are not cars: boxes, puddles, movers, shots and spawn warnings. */
#ifndef DRIFTTY_VIEW_OBJECT_LAYER_H
#define DRIFTTY_VIEW_OBJECT_LAYER_H

#include "driftty/draw/viewport.h"
#include "driftty/game/world.h"

/* What cars drive over. */
void object_layer_draw_below(const struct viewport *viewport, const struct world *world);
/* What is solid, or flies. */
void object_layer_draw_above(const struct viewport *viewport, const struct world *world);

#endif
