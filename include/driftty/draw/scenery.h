/* Trees, boats and houses beside the track. Where they stand depends only on seed and scale. */
#ifndef DRIFTTY_DRAW_SCENERY_H
#define DRIFTTY_DRAW_SCENERY_H

#include "driftty/draw/theme.h"
#include "driftty/draw/viewport.h"
#include "driftty/track/track.h"

/* `whole` leaves out the pieces that the edge of the grid would cut. */
void scenery_draw(const struct viewport *viewport, const struct track *track,
                  const struct theme *theme, uint64_t seed, bool whole);

#endif
