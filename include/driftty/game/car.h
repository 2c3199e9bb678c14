/* The handling model: how a command changes a car's wheel, heading and velocity. */
#ifndef DRIFTTY_GAME_CAR_H
#define DRIFTTY_GAME_CAR_H

#include "driftty/base/trig.h"
#include "driftty/game/command.h"
#include "driftty/physics/body.h"
#include "driftty/track/source.h"

#define CAR_RADIUS_M 2.1
#define CAR_THROTTLE_MPS2 13.6
#define CAR_BRAKE_MPS2 18.5
#define CAR_HANDBRAKE_MPS2 42.8
#define CAR_DRAG_MPS2 1.56
#define CAR_TOP_MPS 48.6
#define CAR_OILED_TOP_MPS (CAR_TOP_MPS / 2)
#define CAR_REVERSE_MPS2 9.0
#define CAR_REVERSE_TOP_MPS 12.0
#define CAR_WHEEL_TURN_RADPS (520 * TRIG_DEGREE)
#define CAR_WHEEL_CENTRE_RADPS (780 * TRIG_DEGREE)
#define CAR_WHEEL_LOCK_RAD (180 * TRIG_DEGREE)
#define CAR_RESTITUTION 0.25
#define KMH_PER_MPS 3.6

enum { CAR_GEARS = 5 };

/* How a surface treats a car. */
struct footing {
    double grip;     /* the share of sideways speed that goes, per second */
    double traction; /* scales the pedals */
    double top;      /* m/s */
    double slowing;  /* m/s2, while above the top speed */
};

extern const struct footing car_footings[SURFACES];

struct car {
    double heading;
    vec2 facing; /* the heading as a unit vector */
    double wheel;
    bool reversing;
    struct command command; /* the last one obeyed */
    enum surface surface;

    /* Steps left of each. */
    int boost_ticks, oil_ticks, spin_ticks;
    int ghost_ticks; /* passes through other cars */
    int wall_ticks;  /* since a wall was touched, a further touch is the same contact */

    uint32_t touching; /* a bit for each car that it touched in the last step */
    int wall_hits, car_hits, rescues;
};

void car_face(struct car *car, double heading);
/* One step of everything but moving, which is the physics' part. */
void car_drive(struct car *car, struct body *body, struct command command);
/* Takes speed along a wall from a car that met it at `closing` m/s. */
void car_scrape(struct body *body, vec2 normal, double closing);

/* Radians a second of yaw for each radian of wheel. */
double car_yaw_gain(double speed);
/* Sideways speed, positive to the car's right. */
static inline double car_slide(const struct car *car, const struct body *body)
{
    return vec_cross(car->facing, body->velocity);
}

/* From 1 to CAR_GEARS. */
int car_gear(double speed);
/* Engine speed from 0 at idle to 1 at a shift or top speed; more under a boost. */
double car_revs(double speed);

#endif
