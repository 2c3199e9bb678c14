/* Signs at a pane's edge for what is out of sight: the next corner, hunters, the other player. */
#ifndef DRIFTTY_VIEW_POINTERS_H
#define DRIFTTY_VIEW_POINTERS_H

#include "driftty/game/world.h"
#include "driftty/view/easel.h"
#include "driftty/view/options.h"

void pointers_draw(const struct easel *easel, const struct world *world, int car,
                   enum view_palette palette);

#endif
