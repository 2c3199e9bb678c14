/* Races and set situations for the rivals' tests and benchmarks. */
#ifndef DRIFTTY_TESTS_RIVALS_H
#define DRIFTTY_TESTS_RIVALS_H

#include "driftty/race/race.h"
#include "support/tracks.h"

/* Sums over cars and races. Starts zeroed. */
struct rivals_tally {
    int starts, finishes;
    int laps, flying_laps;
    double flying_time;
    int wall_hits, car_hits, rescues, drift_score;
    int wins[RULES_MAX_CARS];
};

/* Runs a race that nobody plays in to its end. */
void rivals_race(const struct track *track, struct rules rules, enum difficulty difficulty,
                 struct rivals_tally *tally);
/* The same, on the default track of each seed from 1 to `seeds`. */
struct rivals_tally rivals_race_seeds(struct rules rules, enum difficulty difficulty, int seeds);
double rivals_mean_lap(const struct rivals_tally *tally);

/* How a rival who is alone uses the road. Sums over races; starts zeroed. */
struct rivals_style {
    int ticks, handbrake_ticks;
    double offset; /* metres from the centre line, summed over the ticks */
    int bends;     /* that turn the road by a right angle or so, or more */
    int drifted;   /* those in which it slid by 30 degrees or more */
    double slide;  /* the widest in each, in degrees, summed over those that it drifted */
    int boosts, wall_hits;
};

/* Watches three laps, and returns how long they took. */
double rivals_watch(const struct track *track, enum car_kind car, enum difficulty difficulty,
                    struct rivals_style *style);

/* The caller frees it. */
struct track rivals_shipped_track(const char *name);

/* Each corner of the generator's ranges, from 0 to RIVALS_EXTREMES - 1. */
enum { RIVALS_EXTREMES = 16 };
struct bubble_plan rivals_extreme_plan(int index);
struct track rivals_extreme_track(int index);

/* A road 27 m wide with these sections of a track file added. From the finish it runs east along
 * y = 0 for 300 m, so that x is the distance and y the offset to the right. */
struct track rivals_straight_track(const char *sections);
/* A race of nine laps on normal, whose countdown is over. Players stand still. */
struct race *rivals_start_race(const struct track *track, struct rules rules);
/* Returns how many events of that kind there were. */
int rivals_run(struct race *race, double seconds, enum event_kind kind);

#endif
