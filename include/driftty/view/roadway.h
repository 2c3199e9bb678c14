/* Paints a track's ground, road marks and walls. A cell comes out the same whichever part of the
 * world is painted with it, so pieces fit together. */
#ifndef DRIFTTY_VIEW_ROADWAY_H
#define DRIFTTY_VIEW_ROADWAY_H

#include "driftty/track/track.h"
#include "driftty/view/easel.h"
#include "driftty/view/theme.h"

void roadway_draw(const struct easel *easel, const struct track *track, const struct theme *theme);

#endif
