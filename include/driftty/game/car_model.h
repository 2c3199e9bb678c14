/* The table of cars: all that sets one kind apart from another. */
#ifndef DRIFTTY_GAME_CAR_MODEL_H
#define DRIFTTY_GAME_CAR_MODEL_H

#include "driftty/track/source.h"

#define KMH_PER_MPS 3.6

/* Replays store these numbers, so new cars go at the end. */
enum car_kind {
    CAR_CLASSIC,
    CAR_DRIFTER,
    CAR_GRIPPER,
    CAR_MUSCLE,
    CAR_RALLY,
    CAR_MODELS,
    CAR_AUTO = CAR_MODELS, /* never in a race: the player has not chosen */
};

enum { CAR_MAX_GEARS = 6 };

/* How a surface affects a car. */
struct surface_grip {
    double grip;     /* the fraction of sideways speed that goes, per second */
    double traction; /* scales the pedals */
    double top;      /* m/s */
    double slowing;  /* m/s2, while above the top speed */
};

/* Side grip falls evenly between two speeds. */
struct grip_fade {
    double from, to; /* m/s */
    double loss;     /* the fraction that has gone at `to` */
};

/* The boost that drifting charges. */
struct boost_model {
    double charge_time;   /* seconds of a full drift that fill the gauge */
    double burn_time;     /* seconds that a full gauge lasts */
    double push;          /* m/s2, on top of the throttle */
    double top_fraction;  /* of the top speed */
    double grip_fraction; /* of the side grip: the wheels spin */
};

struct engine_note {
    double pitch;     /* relative to the classic's */
    double roughness; /* from 0 for a pure tone to 1 for an uneven rumble */
};

/* What a car has or lacks. Code asks for one of these, rather than for the car. */
struct car_traits {
    bool has_boost;
    bool takes_slipstream;
    bool has_corner_grades;
    bool slides_wide; /* too far to go where it faces, so steering allows for that and assists */
    bool has_thick_smoke;  /* its smoke and flames are wider than a point */
    bool has_named_rivals; /* with habits and form, who react to the players */
    bool has_fixed_skills; /* its rivals' limits are a table, and not derived from its handling */
};

struct car_model {
    const char *label; /* in the menus */
    const char *about; /* one sentence of at most 60 cells */
    struct car_traits traits;

    double radius;      /* m; tracks leave space for half of TRACK_CAR_WIDTH_M */
    double mass;        /* relative to the classic's */
    double restitution; /* the fraction of its closing speed that it bounces back with */

    double top, reverse_top, oiled_top;               /* m/s */
    double throttle, reverse, brake, handbrake, drag; /* m/s2 */
    double thunder;                                   /* the item: m/s2, on top of the throttle */
    double thunder_top_fraction;                      /* of the top speed */
    struct boost_model boost;

    double wheel_lock;               /* radians */
    double wheel_turn, wheel_centre; /* radians a second, when steered and when let go */
    double yaw_gain_at_top;          /* relative to the gain at rest */
    double handbrake_grip_fraction, handbrake_yaw_fraction;
    double slip_limit; /* the sine of the widest slide without the handbrake; 0 for no limit */
    struct grip_fade fade;
    double slide_carry; /* of the speed that side grip takes, the fraction that it gives back */
    struct surface_grip surfaces[SURFACES];

    double wall_friction; /* m/s lost along a wall for each m/s into it */
    double wall_scrape;   /* m/s2, while it touches one */

    int gears;
    double gear_span;                    /* m/s */
    double gear_low_revs[CAR_MAX_GEARS]; /* where the revs fall to on a shift into each gear */
    struct engine_note engine;
};

extern const struct car_model car_models[CAR_MODELS];
/* In commands, files and JSON. */
extern const char *const car_names[CAR_AUTO + 1];

static inline bool car_is_slowed_by(const struct car_model *model, enum surface surface)
{
    return model->surfaces[surface].top < model->top;
}

#endif
