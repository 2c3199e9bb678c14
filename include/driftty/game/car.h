/* A car's handling: how a command changes its wheel, heading and velocity. */
#ifndef DRIFTTY_GAME_CAR_H
#define DRIFTTY_GAME_CAR_H

#include <stdint.h>

#include "driftty/base/trig.h"
#include "driftty/game/car_model.h"
#include "driftty/physics/space.h"

/* A full slipstream adds this much to the throttle, and this fraction to the top speed. */
#define CAR_SLIPSTREAM_MPS2 3.0
#define CAR_SLIPSTREAM_TOP_FRACTION 0.1

#define CAR_GRAVITY_MPS2 9.81
/* The fraction of its top speed that a car loses on a slope of 1, and of its grip when it is light.
 */
#define CAR_SLOPE_TOP_FRACTION 0.35
#define CAR_LIGHT_GRIP_FRACTION 0.2

enum { COMMAND_FULL_STEER = 127, COMMAND_FULL_PEDAL = 255, COMMAND_AIM_STEPS = 256 };

enum command_button {
    COMMAND_HANDBRAKE = 1,
    COMMAND_USE = 2, /* the item, or the gun */
    COMMAND_RESCUE = 4,
    COMMAND_AIM = 8, /* fire toward `aim`, not along the heading */
    COMMAND_BOOST = 16,
};

/* What a driver asks of a car for one step. Players, rivals and replays all drive through it. */
struct command {
    int8_t steer; /* how fast to turn the wheel to the right; at 0 it centres itself */
    uint8_t throttle, brake;
    uint8_t buttons;
    uint8_t aim; /* clockwise from east */
};

struct boost {
    double charge; /* from 0 to 1; it drains while the boost burns */
    bool burning;
    int fired; /* in this race */
};

struct car {
    const struct car_model *model;
    double heading;
    vec2 facing; /* the heading as a unit vector */
    double wheel;
    bool reversing;
    struct command command; /* the last one applied */
    enum surface surface;
    struct boost boost;
    double slipstream; /* from 0 to 1 */
    double slope;      /* metres gained in a metre, the way that it travels */
    double lightness;  /* from 0 to 1: how much of its weight a crest takes off it */

    /* Steps left of each. */
    int thunder_ticks, oil_ticks, spin_ticks;
    int no_collision_ticks; /* passes through other cars */
    int wall_ticks;         /* since a wall was touched, a further touch is the same contact */

    uint32_t touching; /* a bit for each car that it touched in the last step */
    int wall_hits, car_hits, rescues;
};

void car_face(struct car *car, double heading);
/* One step of everything but moving, which is the physics' part. */
void car_drive(struct car *car, struct body *body, struct command command);
/* The command alone, for `dt` seconds at once, with no spin and no timer: a cheap forecast. */
void car_apply(struct car *car, struct body *body, struct command command, double dt);
/* Takes speed along a wall from a car that met it at `closing` m/s. */
void car_scrape(const struct car_model *model, struct body *body, vec2 normal, double closing);

/* The effect of the surface under the car. */
static inline const struct surface_grip *car_surface(const struct car *car)
{
    return &car->model->surfaces[car->surface];
}

/* Whether the handbrake is on, and is one that rotates the car. */
static inline bool car_is_rotated(const struct car *car)
{
    return car->command.buttons & COMMAND_HANDBRAKE && car->model->handbrake_yaw_fraction > 1;
}

/* How quickly a car can change its path on a surface with that grip; 1 on asphalt. */
static inline double car_agility(const struct car_model *model, double grip)
{
    return grip / model->surfaces[SURFACE_ASPHALT].grip;
}

/* The fraction of a surface's grip that is left at that speed. */
double car_grip_fraction(const struct car_model *model, double speed);

static inline double car_grip(const struct car_model *model, enum surface surface, double speed)
{
    return model->surfaces[surface].grip * car_grip_fraction(model, speed);
}

/* What scales the top speed on that slope. */
static inline double car_top_fraction(double slope)
{
    return 1 - CAR_SLOPE_TOP_FRACTION * slope;
}

/* What scales the grip of a car that is so light. */
static inline double car_light_grip(double lightness)
{
    return 1 - CAR_LIGHT_GRIP_FRACTION * lightness;
}

/* The grip as things stand, with any boost, handbrake and crest. */
double car_grip_now(const struct car *car, double speed);
/* Radians a second of yaw for each radian of wheel. */
double car_yaw_gain(const struct car_model *model, double speed);
/* Sideways speed, positive to the car's right. */
static inline double car_slide(const struct car *car, const struct body *body)
{
    return vec_cross(car->facing, body->velocity);
}

/* The steer that brings the wheel to that angle, if the command is held for `ticks` steps. */
int8_t car_steer_to_wheel(const struct car *car, double wheel, int ticks);
/* The steer that turns the car by `error` radians as fast as it can without swinging past. */
int8_t car_steer_to_heading(const struct car *car, double speed, double error, int ticks);

/* From 0, coasting, to 1. */
double car_engine_load(const struct car *car);

/* A car's gear and revs, which are heard and shown but move nothing. So they are neither hashed nor
 * sampled, and a replay works them out again. Starts zeroed. */
struct gearbox {
    int gear;        /* 0 is the first */
    double revs;     /* from 0 at idle to 1 at a shift; a slide or a boost gives more */
    double progress; /* through this gear, from 0 to 1 */
    double steady_s; /* for which the progress has not been free to rise */
    double coast_s;  /* since the throttle was last open */
    double slide_s;  /* since the present slide began, or 0 */
};

void gearbox_step(struct gearbox *gearbox, const struct car *car, const struct body *body);

#endif
