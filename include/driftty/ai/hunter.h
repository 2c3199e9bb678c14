/* The computer's drivers for one pursuit: the hunters, and an autopilot for each player. */
#ifndef DRIFTTY_AI_HUNTER_H
#define DRIFTTY_AI_HUNTER_H

#include "driftty/ai/difficulty.h"
#include "driftty/ai/hunter_pilot.h"

/* An overlay may read the mesh, and the path of each car that is present. */
struct hunt {
    struct nav_mesh mesh;
    struct nav_finder *finder;
    enum difficulty difficulty;
    struct pilot pilots[WORLD_CARS];
};

struct hunt *hunt_new(const struct world *world, enum difficulty difficulty);
/* Accepts null. */
void hunt_free(struct hunt *hunt);
/* Call it every step for each car that it drives. A driver thinks 30 times a second, and finds a
 * new path 10 times a second. */
struct command hunt_drive(struct hunt *hunt, const struct world *world, int car);

#endif
