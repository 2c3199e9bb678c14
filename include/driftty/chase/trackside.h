/* Cameras that stand beside the track, for replays. Each pans and zooms to follow the car, and the
 * picture cuts from one to the next, as on television. */
#ifndef DRIFTTY_CHASE_TRACKSIDE_H
#define DRIFTTY_CHASE_TRACKSIDE_H

#include "driftty/chase/camera.h"

/* It depends on the world alone, so a seek gives the same picture as playing up to there. */
struct chase_camera trackside_camera(const struct world *world, int car, int columns, int rows);

#endif
