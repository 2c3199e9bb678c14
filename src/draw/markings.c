#include "driftty/draw/markings.h"

#include "driftty/base/trig.h"

#define DASH_PERIOD_M 20.0
#define DASH_M 6.0
#define FIRST_DASH_M 10.0
#define SLOT_AHEAD_M 3.2

bool markings_dash(const struct gate *gate, const struct gate *next, int nth, struct segment *dash)
{
    const int passed = int_floor((gate->distance - FIRST_DASH_M - DASH_M) / DASH_PERIOD_M) + 1;
    const double start = FIRST_DASH_M + (passed + nth) * DASH_PERIOD_M - gate->distance;
    const double length = vec_distance(gate->centre, next->centre);
    if (start >= length)
        return false;
    *dash = (struct segment){
        vec_lerp(gate->centre, next->centre, real_max(start / length, 0)),
        vec_lerp(gate->centre, next->centre, real_min((start + DASH_M) / length, 1))};
    return true;
}

struct segment markings_slot_line(const struct track *track, int slot)
{
    const vec2 facing = trig_direction(track->grid[slot].heading);
    const vec2 front = vec_step(track->grid[slot].at, facing, SLOT_AHEAD_M);
    const vec2 across = vec_scale(vec_right(facing), MARKINGS_SLOT_HALF_WIDTH_M);
    return (struct segment){vec_sub(front, across), vec_add(front, across)};
}
