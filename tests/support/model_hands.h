/* The perception and key presses of a modelled player, on a road or in an arena. It sees 150 ms
 * late, misjudges angles, and presses keys as its model_habit says. */
#ifndef DRIFTTY_TESTS_MODEL_HANDS_H
#define DRIFTTY_TESTS_MODEL_HANDS_H

#include "support/model_player.h"
#include "support/rig.h"

#define HANDS_AIM_ERROR_RAD (5 * TRIG_DEGREE)

enum { HANDS_REACTION_TICKS = TICKS_PER_SECOND * 150 / 1000 };

struct observation {
    const struct car_model *model;
    vec2 position, velocity;
    double heading, wheel, distance;
    struct boost boost;
    bool reversing;
    bool has_hunter; /* `hunter` is then where the nearest is */
    vec2 hunter;
};

struct hands {
    const struct model_habit *habit;
    struct rig *rig;
    int car;
    const struct binding *keys;
    struct rng rng;
    struct observation seen[HANDS_REACTION_TICKS];
    double aim_error;

    bool down[DRIVING_ACTIONS];
    double down_at[DRIVING_ACTIONS];
    int side;      /* that it wants to turn */
    int last_side; /* that it last pressed */
    int octant;    /* that it last pointed to, or -1 */
    double slip_until, next_tap, moving_at, slid_at, next_guess;
};

struct hands hands_make(const struct model_habit *habit, struct rig *rig, int car, uint64_t seed);
/* A random error with that standard deviation. */
double hands_draw_error(struct hands *hands, double deviation);
/* Call it every step. True when it is time to decide, by what is then `seen`. */
bool hands_observe(struct hands *hands, struct observation *seen);
void hands_key(struct hands *hands, enum action action, bool down);

/* The middle of the road ahead, or the nearest lane to it that no obstacle hides. */
vec2 hands_aim_point(const struct hands *hands, const struct observation *seen);
/* True once each time that the car has stood for long enough to want a rescue. */
bool hands_are_stuck(struct hands *hands, const struct observation *seen);
/* Sets `side` so as to come round to the bearing, and returns how far off that looks. */
double hands_choose_side(struct hands *hands, const struct observation *seen, double bearing);
/* Presses Left and Right for `side`. */
void hands_steer(struct hands *hands);
/* Point steering: presses the one or two keys of the nearest compass heading. */
void hands_point(struct hands *hands, double bearing);

#endif
