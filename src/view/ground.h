/* Paints a track's ground, road marks and walls. A cell comes out the same whichever part of the
 * world is painted with it, so pieces fit together. */
#ifndef DRIFTTY_VIEW_GROUND_H
#define DRIFTTY_VIEW_GROUND_H

#include "driftty/draw/theme.h"
#include "driftty/draw/viewport.h"
#include "driftty/track/track.h"

void ground_draw(const struct viewport *viewport, const struct track *track,
                 const struct theme *theme);

#endif
