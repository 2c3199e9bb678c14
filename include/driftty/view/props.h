/* The things on a track that are not cars: boxes, puddles, movers, shots and hunters' omens. */
#ifndef DRIFTTY_VIEW_PROPS_H
#define DRIFTTY_VIEW_PROPS_H

#include "driftty/game/world.h"
#include "driftty/view/easel.h"

/* What cars drive over. */
void props_draw_below(const struct easel *easel, const struct world *world);
/* What is solid, or flies. */
void props_draw_above(const struct easel *easel, const struct world *world);

#endif
