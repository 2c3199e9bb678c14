#include "game/slipstream.h"

/* A car's wake is full for the first half of its length and width, and fades over the rest. */
#define WAKE_LENGTH_M 50.0
#define WAKE_HALF_WIDTH_M 7.0
#define LEAST_SPEED_MPS 20.0
/* It outlasts the wake, which is what carries a car past. */
#define RISE_PER_S 2.0
#define FALL_PER_S 1.0

/* From 0 to 1. */
static double wake_of(const struct world *world, int leader, int car)
{
    const struct body *ahead = &world->bodies[leader];
    const double lead = world->progress[leader].distance - world->progress[car].distance;
    if (lead <= 0 || lead > 2 * WAKE_LENGTH_M || world->progress[leader].car_state != CAR_RACING)
        return 0;
    const double speed = world_speed(world, leader);
    if (speed < LEAST_SPEED_MPS)
        return 0;
    const vec2 way = vec_scale(ahead->velocity, 1 / speed);
    const vec2 gap = vec_sub(ahead->position, world->bodies[car].position);
    const double behind = vec_dot(way, gap);
    if (behind <= 0 || vec_dot(way, world->bodies[car].velocity) < LEAST_SPEED_MPS)
        return 0;
    const double edge =
        real_max(behind / WAKE_LENGTH_M, fabs(vec_cross(way, gap)) / WAKE_HALF_WIDTH_M);
    return real_clamp(2 * (1 - edge), 0, 1);
}

void slipstream_update(struct world *world, int car)
{
    double wake = 0;
    for (int leader = 0; leader < world->car_count; leader++)
        wake = real_max(wake, wake_of(world, leader, car));
    double *slipstream = &world->cars[car].slipstream;
    *slipstream =
        real_approach(*slipstream, wake, (wake > *slipstream ? RISE_PER_S : FALL_PER_S) * TICK_S);
}
