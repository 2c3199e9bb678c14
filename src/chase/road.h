/* The track in three dimensions: the ground with its markings, and all that stands fixed on it. */
#ifndef DRIFTTY_CHASE_ROAD_H
#define DRIFTTY_CHASE_ROAD_H

#include "chase/projection.h"

/* How far the verge runs out from a barrier. */
#define ROAD_VERGE_M 12.0

struct road {
    const struct projection *projection;
    const struct track *track;
    enum landscape landscape;
    bool striped; /* stripes show speed, and are most of what a frame costs to send */
};

/* Fills the picture from the horizon down. */
void road_draw_ground(const struct road *road);
/* Barriers, walls, obstacles, the boards that warn of a bend, and the gantry with its lights as
 * they are at that tick. */
void road_draw_standing(const struct road *road, int tick);

/* Calls `draw` for each strip that comes within that margin of being in sight. */
void road_each_strip(const struct road *road, double margin,
                     void (*draw)(const struct road *road, const struct gate *gate,
                                  const struct gate *next));

#endif
