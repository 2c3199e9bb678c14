/* The part of the road to race on: clear of walls, off the grass, and to one side of each thing
 * that stands in the way. */
#ifndef DRIFTTY_AI_CORRIDOR_H
#define DRIFTTY_AI_CORRIDOR_H

#include "driftty/game/car.h"
#include "driftty/track/track.h"

/* Where a car's centre may cross a gate, in metres to the right of its centre. Never empty. */
struct gate_range {
    double left, right;
    bool tight; /* too narrow for the margin */
};

static inline vec2 corridor_point(const struct gate *gate, double offset)
{
    return vec_step(gate->centre, vec_right(gate->forward), offset);
}

static inline double corridor_offset(const struct gate *gate, vec2 point)
{
    return vec_cross(gate->forward, vec_sub(point, gate->centre));
}

static inline bool corridor_is_obstructed(const struct track *track)
{
    return track->wall_count > track->barrier_count;
}

/* One range for each gate, for the caller to free. Where there is space, they leave `margin` metres
 * between a car and a wall. */
struct gate_range *corridor_find(const struct track *track, const struct car_model *model,
                                 double margin);

#endif
