/* How fast a line can be driven, from the handling model. */
#ifndef DRIFTTY_AI_PACE_H
#define DRIFTTY_AI_PACE_H

#include "driftty/ai/line.h"

/* Fills in the grip and speed of a line whose shape is known, and lowers its limits. */
void pace_line(const struct track *track, const struct nerve *nerve, struct node *nodes);

/* How briskly a car can change its path on a surface with that grip; 1 on asphalt. */
static inline double pace_agility(double grip)
{
    return grip / car_footings[SURFACE_ASPHALT].grip;
}

/* The m/s2 that a car loses to the slide which holds it on the line at that speed. */
static inline double pace_drag(const struct node *node, double speed)
{
    const double turning = speed * node->curvature;
    const double response = node->grip + CAR_THROTTLE_MPS2 / real_max(speed, 1);
    return node->grip * speed * turning * turning / (response * response);
}

#endif
