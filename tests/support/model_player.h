/* A modelled player, for measuring how the steering schemes drive. It sees the car 150 ms late,
 * aims at the road ahead with about 5 degrees of error, and works the keys of a modelled keyboard.
 */
#ifndef DRIFTTY_TESTS_MODEL_PLAYER_H
#define DRIFTTY_TESTS_MODEL_PLAYER_H

#include "support/model_keyboard.h"

/* How a player who does not look at the road picks a side, once every `period`. */
enum model_blindness { MODEL_SEES, MODEL_BY_TURNS, MODEL_AT_RANDOM, MODEL_RIGHT_ONLY };

/* Zeroed, it is a tidy player who holds keys. */
struct model_habit {
    const char *name;
    struct model_terminal terminal;
    double tap_gap;      /* seconds between taps; 0 holds the key instead */
    double least_hold;   /* seconds for which a key stays down, unless the other is wanted */
    double earliness;    /* seconds by which it looks further ahead; below 0 it turns late */
    double slips;        /* the fraction of turns that begin with the wrong key */
    double anticipation; /* seconds more of the turn that it sees, which it allows for */
    double slide;        /* seconds of its sideways speed that it allows for */
    double tolerance;    /* radians of further error that it puts up with */
    bool goes_by_bends;  /* it presses toward each bend that comes up, wherever the car points */
    bool no_brakes;
    bool no_throttle; /* it never thinks of pressing Up */
    bool no_steering;
    bool drifts; /* it weaves between corners to keep a chain going */
    enum model_blindness blindness;
    double period; /* seconds */
};

/* Holding keys under four systems' key repeat, then tapping them. */
enum { MODEL_TIDY_HABITS = 5, MODEL_SLOPPY_HABITS = 8 };
extern const struct model_habit model_tidy_habits[MODEL_TIDY_HABITS];
extern const struct model_habit model_sloppy_habits[MODEL_SLOPPY_HABITS];

struct model_trial {
    struct model_habit habit; /* of each player; they share its keyboard */
    enum steering steering;
    int players; /* 0 means 1 */
    enum car_kind car;
};

/* Sums over players and races. Starts zeroed. */
struct model_tally {
    int starts, finishes;
    int laps; /* flying ones, of those who finished; the sums below are over all laps begun */
    double lap_time;
    int laps_begun, wall_hits, rescues;
    int drift_score, best_multiplier;
};

struct hands;

/* Looks and presses keys; call it before each step. */
void model_play(struct hands *player, const struct world *world);
/* Races two laps, until everyone has finished, or has had time to at a walking pace. */
void model_race(const struct model_trial *trial, const struct track *track, uint64_t seed,
                struct model_tally *tally);
/* Races on the generated tracks of seeds 1 to `seeds`; a tile size of 0 is the default. */
struct model_tally model_race_seeds(const struct model_trial *trial, int seeds, double tile_size);
/* A tidy player who has learnt that a car with a boost slides, and turns sooner. */
struct model_trial model_practised_trial(enum car_kind car, enum steering steering);
/* Tapping or holding, for each kind of blindness in turn. */
enum { MODEL_BLIND_HABITS = 6 };
struct model_habit model_blind_habit(int index, double period);

/* INFINITY when nobody finished. */
double model_mean_lap(const struct model_tally *tally);
double model_hits_per_lap(const struct model_tally *tally);

#endif
