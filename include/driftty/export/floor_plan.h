/* A track of tiles as a plan of its walls, square and even, for plain text. */
#ifndef DRIFTTY_EXPORT_FLOOR_PLAN_H
#define DRIFTTY_EXPORT_FLOOR_PLAN_H

#include "driftty/base/grid.h"
#include "driftty/track/track.h"

/* Resizes the grid to hold it. False, with nothing drawn, for a track that this cannot show: one
 * that is not just tiles, or is far larger than a window. */
bool floor_plan_draw(struct grid *grid, const struct track *track);

#endif
