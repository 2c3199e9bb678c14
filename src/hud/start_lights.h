/* The start lights. */
#ifndef DRIFTTY_HUD_START_LIGHTS_H
#define DRIFTTY_HUD_START_LIGHTS_H

#include "driftty/draw/viewport.h"

/* Draws them from row y down, and returns whether they are still up at that tick. */
bool start_lights_draw(const struct viewport *viewport, int y, int tick);

#endif
