/* Counts each car's gates and laps, times the laps, and ranks the cars. */
#ifndef DRIFTTY_GAME_PROGRESS_H
#define DRIFTTY_GAME_PROGRESS_H

#include "driftty/game/event.h"
#include "driftty/game/rules.h"

struct world;

enum car_state { CAR_RACING, CAR_FINISHED, CAR_OUT };

struct progress {
    enum car_state car_state;
    int gate;        /* the last one behind the car, counted as track_gate counts */
    double distance; /* metres from the start, over all laps; negative on the grid */
    double furthest;
    bool gaining; /* the last step increased `furthest` */
    int wrong_way_ticks;
    int place; /* from 1; by score in drift mode */

    int laps; /* completed */
    double lap_times[RULES_MAX_LAPS];
    double lap_began; /* on the race clock; for a finished car, its race time */
};

void progress_start(struct world *world, int car);
void progress_update(struct world *world, int car, struct events *events);
void progress_rank(struct world *world);

bool progress_wrong_way(const struct progress *progress);
/* 0 before a lap is complete. */
double progress_best_lap(const struct progress *progress);
/* The lap being driven, from 1 up to the last. */
int progress_lap(const struct world *world, int car);
/* The race time at which a rival is out, and in drift mode a player too. */
double progress_time_limit(const struct world *world);
/* Whether car a is ahead of car b on the road, or by drift score. Never a tie. */
bool progress_ahead(const struct world *world, int a, int b, bool by_score);

#endif
