/* What comes and goes on the road, but for the cars: items, movers, shots and effects. */
#ifndef DRIFTTY_CHASE_OBJECTS_H
#define DRIFTTY_CHASE_OBJECTS_H

#include "chase/projection.h"
#include "driftty/draw/effects.h"

/* Oil, and the warning of a hunter. */
void objects_draw_flat(const struct projection *projection, const struct world *world);
/* Boxes, movers and shots. */
void objects_draw_solid(const struct projection *projection, const struct world *world);
void objects_draw_skids(const struct projection *projection, const struct effects *effects,
                        int tick);
void objects_draw_particles(const struct projection *projection, const struct effects *effects,
                            int tick);

#endif
