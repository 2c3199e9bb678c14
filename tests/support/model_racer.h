/* Two modelled players who race with guided steering, by tapping keys on a plain terminal. Both see
 * 150 ms late, are MODEL_LAG_S from the game, and mistime each press by MODEL_JITTER_S.
 *
 * The lazy one only taps toward each bend. The skilled one taps at a better moment, steers round
 * what is in its way, and uses the brake, the handbrake and the boost. */
#ifndef DRIFTTY_TESTS_MODEL_RACER_H
#define DRIFTTY_TESTS_MODEL_RACER_H

#include "support/rig.h"

#define MODEL_LAG_S 0.1
#define MODEL_JITTER_S 0.08 /* a standard deviation */
/* A rival within this distance along the road counts as near. */
#define MODEL_NEAR_M 40.0

enum model_skill { MODEL_LAZY, MODEL_SKILLED, MODEL_SKILLS };

/* Beyond the skill, each field is a fault to study; zeroed, there is none. */
struct model_racer {
    enum model_skill skill;
    double lateness;     /* seconds added to every press for a bend; below 0 it is early */
    bool boosts_blindly; /* as soon as the gauge is full */
    bool holds_keys;     /* no fault: it has hold steering and no lag, and boosts */
    bool weaves;         /* down each straight */
};

/* The first car's race. */
struct model_result {
    bool finished;
    double time; /* until it finished, or ran out of time */
    double best_lap;
    int place, drift_score, wall_hits, rescues, boosts;
    double near_time; /* seconds with a rival near */
};

/* Is shown the rig after each step. */
struct model_watcher {
    void (*watch)(void *context, const struct rig *rig);
    void *context;
};

extern const char *const model_skill_names[MODEL_SKILLS];

/* Drives the first car of any plan for a road. The plan's seed also gives the player's errors.
 * `watcher` may be null. */
struct model_result model_racer_run(const struct model_racer *racer, const struct track *track,
                                    const struct race_plan *plan,
                                    const struct model_watcher *watcher);

/* For other drivers of a rig: steps it, and brings the result up to date. */
void model_result_step(struct model_result *result, struct rig *rig,
                       const struct model_watcher *watcher);
bool model_result_is_final(const struct rig *rig);

#endif
