/* Trees, boats and houses beside the track. Where they stand depends only on seed and scale. */
#ifndef DRIFTTY_VIEW_SCENERY_H
#define DRIFTTY_VIEW_SCENERY_H

#include "driftty/track/track.h"
#include "driftty/view/easel.h"
#include "driftty/view/theme.h"

/* `whole` leaves out the pieces that the edge of the grid would cut. */
void scenery_draw(const struct easel *easel, const struct track *track, const struct theme *theme,
                  uint64_t seed, bool whole);

#endif
