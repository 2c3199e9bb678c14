/* The start lights. */
#ifndef DRIFTTY_VIEW_LIGHTS_H
#define DRIFTTY_VIEW_LIGHTS_H

#include "driftty/view/easel.h"

/* Draws them from row y down, and returns whether they are still up at that tick. */
bool lights_draw(const struct easel *easel, int y, int tick);

#endif
