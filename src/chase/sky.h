/* Each landscape's sky, and the skyline all round it. */
#ifndef DRIFTTY_CHASE_SKY_H
#define DRIFTTY_CHASE_SKY_H

#include "chase/projection.h"

/* Fills the picture down to the horizon. Without `skyline` nothing in it moves. */
void sky_draw(const struct projection *projection, enum landscape landscape, bool skyline);

#endif
