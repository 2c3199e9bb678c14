/* The models of car, and their handling: how a command changes a car's wheel, heading and
 * velocity. */
#ifndef DRIFTTY_GAME_CAR_H
#define DRIFTTY_GAME_CAR_H

#include "driftty/base/trig.h"
#include "driftty/game/command.h"
#include "driftty/physics/body.h"
#include "driftty/track/source.h"

#define KMH_PER_MPS 3.6

enum { CAR_MAX_GEARS = 6 };

/* How a surface affects a car. */
struct surface_grip {
    double grip;     /* the share of sideways speed that goes, per second */
    double traction; /* scales the pedals */
    double top;      /* m/s */
    double slowing;  /* m/s2, while above the top speed */
};

/* All that sets one kind of car apart from another. */
struct car_model {
    const char *name;
    double radius;      /* m; tracks leave space for half of TRACK_CAR_WIDTH_M */
    double mass;        /* relative to the classic's */
    double restitution; /* the share of its closing speed that it bounces back with */

    double top, reverse_top, oiled_top;               /* m/s */
    double throttle, reverse, brake, handbrake, drag; /* m/s2 */
    double boost;                                     /* m/s2, on top of the throttle */
    double boost_top_share;                           /* of the top speed, under a boost */

    double wheel_lock;               /* radians */
    double wheel_turn, wheel_centre; /* radians a second, when steered and when let go */
    double yaw_gain_at_top;          /* relative to the gain at rest */
    double handbrake_grip_share;
    struct surface_grip surfaces[SURFACES];

    double wall_friction; /* m/s lost along a wall for each m/s into it */
    double wall_scrape;   /* m/s2, while it touches one */

    int gears;
    double gear_span;                    /* m/s */
    double gear_low_revs[CAR_MAX_GEARS]; /* where the revs fall to on a shift into each gear */
};

enum { CAR_CLASSIC, CAR_MODELS };

extern const struct car_model car_models[CAR_MODELS];

struct car {
    const struct car_model *model;
    double heading;
    vec2 facing; /* the heading as a unit vector */
    double wheel;
    bool reversing;
    struct command command; /* the last one applied */
    enum surface surface;

    /* Steps left of each. */
    int boost_ticks, oil_ticks, spin_ticks;
    int no_collision_ticks; /* passes through other cars */
    int wall_ticks;         /* since a wall was touched, a further touch is the same contact */

    uint32_t touching; /* a bit for each car that it touched in the last step */
    int wall_hits, car_hits, rescues;
};

void car_face(struct car *car, double heading);
/* One step of everything but moving, which is the physics' part. */
void car_drive(struct car *car, struct body *body, struct command command);
/* Takes speed along a wall from a car that met it at `closing` m/s. */
void car_scrape(const struct car_model *model, struct body *body, vec2 normal, double closing);

/* The effect of the surface under the car. */
static inline const struct surface_grip *car_surface(const struct car *car)
{
    return &car->model->surfaces[car->surface];
}

static inline bool car_is_slowed_by(const struct car_model *model, enum surface surface)
{
    return model->surfaces[surface].top < model->top;
}

/* How quickly a car can change its path on a surface with that grip; 1 on asphalt. */
static inline double car_agility(const struct car_model *model, double grip)
{
    return grip / model->surfaces[SURFACE_ASPHALT].grip;
}

/* Radians a second of yaw for each radian of wheel. */
double car_yaw_gain(const struct car_model *model, double speed);
/* Sideways speed, positive to the car's right. */
static inline double car_slide(const struct car *car, const struct body *body)
{
    return vec_cross(car->facing, body->velocity);
}

/* From 1 to the model's gears. */
int car_gear(const struct car_model *model, double speed);
/* Engine speed from 0 at idle to 1 at a shift or top speed; more under a boost. */
double car_revs(const struct car_model *model, double speed);

#endif
