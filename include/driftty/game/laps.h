/* Counts each car's gates and laps, times the laps, and ranks the cars. */
#ifndef DRIFTTY_GAME_LAPS_H
#define DRIFTTY_GAME_LAPS_H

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
    double lap_began; /* on the race clock; for a finished car, its race time, and in a knockout
                       * also the time at which a car went out */
};

void laps_update(struct world *world, int car, struct events *events);
void laps_rank(struct world *world);

/* Whether `lap_began` is the time at which the car's race ended. */
bool laps_has_time(const struct world *world, int car);
bool laps_wrong_way(const struct progress *progress);
/* A time of 0 is none, and any other beats it. */
bool laps_time_beats(double time, double best);
/* 0 before a lap is complete. */
double laps_best_time(const struct progress *progress);
/* Of the first so many cars, the one with the best lap; 0 if none has a lap. */
int laps_fastest_car(const struct world *world, int cars);
/* How many laps a table has: those of the rules, or else the most that a car has completed. */
int laps_listed(const struct world *world);
/* The lap being driven, from 1 up to the last. */
int laps_current(const struct world *world, int car);
/* The part of the race that the car has yet to drive, from about 1 down to 0. */
double laps_fraction_left(const struct world *world, int car);
/* The race time at which a rival is out, and in drift mode a player too. */
double laps_time_limit(const struct world *world);
/* Whether car a is ahead of car b on the road, or by drift score. Never a tie. */
bool laps_is_ahead(const struct world *world, int a, int b, bool by_score);

/* The knockout: at fixed times the last car is out, until one is left. It has no state of its own,
 * so a replay shows all of it. */

/* The first car goes out later, since the field starts in a queue. */
enum { KNOCKOUT_FIRST_S = 20, KNOCKOUT_EVERY_S = 16, KNOCKOUT_WARNING_S = 5 };

/* Needs the places of this step. */
void knockout_update(struct world *world, struct events *events);

/* The race time at which that many cars are out. */
int knockout_time(int cars_out);
int knockout_cars_left(const struct world *world);
/* Until the next car is out, rounded up. */
int knockout_seconds_left(const struct world *world);
/* The car that would be out next. NO_CAR before the start, after the end and in other modes. */
int knockout_last_car(const struct world *world);

#endif
