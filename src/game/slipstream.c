#include "game/slipstream.h"

/* A car's slipstream is full for the first half of its length and width, and fades over the rest.
 */
#define LENGTH_M 50.0
#define HALF_WIDTH_M 7.0
#define LEAST_SPEED_MPS 20.0
/* Its effect lasts a while after a car pulls out, which is what carries the car past. */
#define RISE_PER_S 2.0
#define FALL_PER_S 1.0

/* From 0 to 1. */
static double strength_behind(const struct world *world, int leader, int car)
{
    const struct body *ahead = &world->bodies[leader];
    const double lead = world->progress[leader].distance - world->progress[car].distance;
    if (lead <= 0 || lead > 2 * LENGTH_M || world->progress[leader].car_state != CAR_RACING)
        return 0;
    const double speed = world_speed(world, leader);
    if (speed < LEAST_SPEED_MPS)
        return 0;
    const vec2 way = vec_scale(ahead->velocity, 1 / speed);
    const vec2 gap = vec_sub(ahead->position, world->bodies[car].position);
    const double behind = vec_dot(way, gap);
    if (behind <= 0 || vec_dot(way, world->bodies[car].velocity) < LEAST_SPEED_MPS)
        return 0;
    const double edge = real_max(behind / LENGTH_M, fabs(vec_cross(way, gap)) / HALF_WIDTH_M);
    return real_clamp(2 * (1 - edge), 0, 1);
}

void slipstream_update(struct world *world, int car)
{
    double strength = 0;
    for (int leader = 0; leader < world->car_count; leader++)
        strength = real_max(strength, strength_behind(world, leader, car));
    double *slipstream = &world->cars[car].slipstream;
    *slipstream = real_approach(*slipstream, strength,
                                (strength > *slipstream ? RISE_PER_S : FALL_PER_S) * TICK_S);
}
