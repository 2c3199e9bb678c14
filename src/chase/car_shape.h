/* The solid model of each kind of car. */
#ifndef DRIFTTY_CHASE_CAR_SHAPE_H
#define DRIFTTY_CHASE_CAR_SHAPE_H

#include "chase/projection.h"
#include "driftty/draw/livery.h"

/* One car at one moment. */
struct car_shape {
    const struct car_model *model;
    vec2 at, facing, velocity;
    struct livery livery;
    double flame; /* m from the exhausts */
    bool thunder; /* rather than its own boost, makes the flame */
    bool braking, reversing, in_slipstream;
    bool transparent;
    bool hunter;
    int tick; /* which moves the slipstream, and flashes a hunter's lights */
};

/* On the ground, so before anything solid. */
void car_shape_draw_shadow(const struct projection *projection, const struct car_shape *car);
void car_shape_draw(const struct projection *projection, const struct car_shape *car);

#endif
