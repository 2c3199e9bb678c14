/* Keeps a car on its lane, at the speed that its driver intends, and works its boost.
 *
 * The handling model gives the slide and the wheel that the lane's bends need. A PID controller
 * corrects them, from how far off the lane a point projected ahead of the car lies. */
#ifndef DRIFTTY_AI_STEERING_H
#define DRIFTTY_AI_STEERING_H

#include "ai/lanes.h"

/* Call it every THINK_TICKS. It also moves the plan's lane toward its goal. `integral` is the
 * controller's, in metre seconds, and starts at 0. */
struct command steering_follow(double *integral, const struct gains *gains,
                               const struct lanes *lanes, const struct world *world, int car,
                               struct lane_plan *plan);
/* Heads for a point from any pose, no faster than `speed`, and slowly while it must turn. */
struct command steering_seek(const struct world *world, int car, vec2 point, double speed);
/* Adds the touch of brake that puts out the boost, if it is burning. */
void steering_stop_boost(const struct car *car, struct command *command);

#endif
