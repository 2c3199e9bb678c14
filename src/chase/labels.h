/* Text over the picture: the names above cars, and signs at its edge for those out of sight. */
#ifndef DRIFTTY_CHASE_LABELS_H
#define DRIFTTY_CHASE_LABELS_H

#include "driftty/chase/chase.h"

void labels_draw(const struct grid *grid, const struct chase_pane *pane);

#endif
