/* How fast a line can be driven, from the handling model. */
#ifndef DRIFTTY_AI_PACE_H
#define DRIFTTY_AI_PACE_H

#include "driftty/ai/line.h"

/* Fills in the grip, speed and limit of a line whose shape is known. */
void pace_line(const struct track *track, const struct nerve *nerve, struct node *nodes);

/* The m/s2 that a car loses to the slide which holds it on the line at that speed. */
static inline double pace_drag(const struct node *node, double speed)
{
    const double turning = speed * node->curvature;
    const double response = node->grip + CAR_THROTTLE_MPS2 / real_max(speed, 1);
    return node->grip * speed * turning * turning / (response * response);
}

#endif
