/* Small arithmetic on single numbers, and the length of an array. */
#ifndef DRIFTTY_BASE_SCALAR_H
#define DRIFTTY_BASE_SCALAR_H

#include <math.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline double real_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double real_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double real_clamp(double value, double low, double high)
{
    return real_min(real_max(value, low), high);
}

static inline double real_lerp(double from, double to, double fraction)
{
    return from + (to - from) * fraction;
}

/* Moves toward the goal by at most `step`, and never past it. */
static inline double real_approach(double value, double goal, double step)
{
    return real_clamp(goal, value - step, value + step);
}

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high)
{
    return int_min(int_max(value, low), high);
}

/* The remainder in 0 to count - 1, for negative values too. */
static inline int int_wrap(int value, int count)
{
    const int rest = value % count;
    return rest < 0 ? rest + count : rest;
}

/* The quotient that goes with that remainder: rounded down. */
static inline int int_divide(int value, int count)
{
    return (value - int_wrap(value, count)) / count;
}

static inline int int_floor(double value)
{
    const int whole = (int)value;
    return whole - (value < whole);
}

static inline int int_round(double value)
{
    return int_floor(value + 0.5);
}

#endif
