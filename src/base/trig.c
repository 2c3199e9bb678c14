#include "driftty/base/trig.h"

#include <float.h>
#include <stdbool.h>

/* A race is the same on every machine only if each operation is rounded to an IEEE double. */
#if FLT_EVAL_METHOD < 0 || FLT_EVAL_METHOD == 2
#error "Excess precision would give other races. On x86, compile with -msse2 -mfpmath=sse."
#endif
#if __FAST_MATH__ || __FINITE_MATH_ONLY__ || __ASSOCIATIVE_MATH__ || __RECIPROCAL_MATH__
#error "Fast math would give other races. Compile without -Ofast, -ffast-math and their like."
#endif
_Static_assert(DBL_MANT_DIG == 53 && sizeof 0.1 == sizeof(double), "doubles must have 64 bits");

#define TAN_15_DEGREES 0.26794919243112270647
#define SQRT_3 1.73205080756887729353

/* Evaluates terms[0] + terms[1] x^2 + terms[2] x^4 + ..., times x. */
static double odd_series(double x, const double *terms, int count)
{
    const double square = x * x;
    double sum = 0;
    for (int i = count - 1; i >= 0; i--)
        sum = sum * square + terms[i];
    return sum * x;
}

double trig_wrap(double angle)
{
    if (angle >= -TRIG_PI && angle < TRIG_PI)
        return angle;
    return angle - TRIG_TURN * floor((angle + TRIG_PI) / TRIG_TURN);
}

double trig_sin(double angle)
{
    static const double taylor[] = {
        1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800.0,
    };
    double x = trig_wrap(angle);
    if (x > TRIG_PI / 2)
        x = TRIG_PI - x;
    else if (x < -TRIG_PI / 2)
        x = -TRIG_PI - x;
    return odd_series(x, taylor, COUNT_OF(taylor));
}

double trig_cos(double angle)
{
    return trig_sin(angle + TRIG_PI / 2);
}

vec2 trig_direction(double angle)
{
    /* The series is slightly inexact, and a vector that is longer than 1 would add energy. */
    return vec_unit(vec(trig_cos(angle), trig_sin(angle)));
}

/* For a ratio from 0 to 1. The series converges fast below 15 degrees, so the rest is shifted
 * by 30. */
static double arctangent(double ratio)
{
    static const double taylor[] = {1, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13};
    if (ratio <= TAN_15_DEGREES)
        return odd_series(ratio, taylor, COUNT_OF(taylor));
    const double shifted = (ratio * SQRT_3 - 1) / (ratio + SQRT_3);
    return TRIG_PI / 6 + odd_series(shifted, taylor, COUNT_OF(taylor));
}

double trig_angle(vec2 v)
{
    const double across = fabs(v.x);
    const double down = fabs(v.y);
    if (across == 0 && down == 0)
        return 0;
    const bool steep = down > across;
    double angle = steep ? TRIG_PI / 2 - arctangent(across / down) : arctangent(down / across);
    if (v.x < 0)
        angle = TRIG_PI - angle;
    return v.y < 0 ? -angle : angle;
}

double trig_between(vec2 from, vec2 to)
{
    return trig_angle(vec(vec_dot(from, to), vec_cross(from, to)));
}
