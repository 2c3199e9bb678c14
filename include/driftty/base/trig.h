/* Trigonometry that gives the same bits on every machine, which libm's does not.
 * Angles are radians; 0 is east and they grow clockwise. Results are good to 1e-9. */
#ifndef DRIFTTY_BASE_TRIG_H
#define DRIFTTY_BASE_TRIG_H

#include "driftty/base/vec.h"

#define TRIG_PI 3.14159265358979323846
#define TRIG_TURN (2 * TRIG_PI)
#define TRIG_DEGREE (TRIG_PI / 180)

/* The same angle, from -pi up to pi. */
double trig_wrap(double angle);
double trig_sin(double angle);
double trig_cos(double angle);
/* The unit vector at that angle. */
vec2 trig_direction(double angle);
/* The angle of a vector, from -pi to pi; 0 for the zero vector. */
double trig_angle(vec2 v);
/* How far `from` must turn clockwise to point along `to`, from -pi to pi. */
double trig_between(vec2 from, vec2 to);

#endif
