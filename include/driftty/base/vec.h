/* Points and directions in the plane: x points east, y points south. */
#ifndef DRIFTTY_BASE_VEC_H
#define DRIFTTY_BASE_VEC_H

#include "driftty/base/scalar.h"

typedef struct {
    double x, y;
} vec2;

static inline vec2 vec(double x, double y)
{
    return (vec2){x, y};
}

static inline vec2 vec_add(vec2 a, vec2 b)
{
    return vec(a.x + b.x, a.y + b.y);
}

static inline vec2 vec_sub(vec2 a, vec2 b)
{
    return vec(a.x - b.x, a.y - b.y);
}

static inline vec2 vec_scale(vec2 v, double factor)
{
    return vec(v.x * factor, v.y * factor);
}

/* The point `amount` times `direction` away from `from`. */
static inline vec2 vec_step(vec2 from, vec2 direction, double amount)
{
    return vec_add(from, vec_scale(direction, amount));
}

static inline vec2 vec_lerp(vec2 from, vec2 to, double fraction)
{
    return vec_step(from, vec_sub(to, from), fraction);
}

static inline double vec_dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when b points to the right of a, which is clockwise on screen. */
static inline double vec_cross(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn clockwise: the right-hand side of someone who faces along v. */
static inline vec2 vec_right(vec2 v)
{
    return vec(-v.y, v.x);
}

static inline double vec_length(vec2 v)
{
    return sqrt(vec_dot(v, v));
}

static inline double vec_distance(vec2 a, vec2 b)
{
    return vec_length(vec_sub(a, b));
}

/* East, for a vector too short to have a direction. */
static inline vec2 vec_unit(vec2 v)
{
    const double length = vec_length(v);
    return length > 1e-12 ? vec(v.x / length, v.y / length) : vec(1, 0);
}

#endif
