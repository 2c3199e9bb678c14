/* One race from the grid to the result: a world, and whoever drives its cars. */
#ifndef DRIFTTY_RACE_RACE_H
#define DRIFTTY_RACE_RACE_H

#include "driftty/ai/difficulty.h"
#include "driftty/game/roster.h"

/* The laps of a race whose last is a flying lap. */
enum { RACE_FLYING_LAPS = 2 };

struct race_plan {
    struct rules rules;
    enum difficulty difficulty;
    char names[RULES_MAX_PLAYERS][NAME_SIZE];
    bool mixed; /* each rival drives its own favourite of the cars with a boost */
};

struct race {
    struct race_plan plan; /* as it is raced: see race_plan_normalise */
    struct world world;
    struct roster roster;
    struct command commands[WORLD_CARS]; /* of the last step */
    struct events events;                /* of the last step */

    bool autopilot[RULES_MAX_PLAYERS]; /* may change at any time */
    bool assisted;                     /* the autopilot has driven a player who was still racing */
    struct rivals *rivals;             /* the drivers on a road, or null */
    struct hunters *hunters; /* the drivers in a pursuit, with their mesh and paths, or null */
};

/* Makes a plan agree with itself and the track: the mode is pursuit in an arena and nowhere else,
 * a time trial has no rivals or items, a knockout has two cars or more and all the laps that
 * can be counted, there is a car for every player, and a mixed field
 * has its cars. Rivals without names have no field. */
void race_plan_normalise(struct race_plan *plan, enum track_kind kind);

/* The track must outlive the race. */
struct race *race_new(const struct track *track, const struct race_plan *plan);
/* A time trial of one rival with no name, whose laps set the medals and the ghosts to beat. */
struct race *race_new_alone(const struct track *track, enum car_kind car,
                            enum difficulty difficulty, int laps);
void race_free(struct race *race);
/* `players` has a command for each player; null leaves them all to the autopilot. */
void race_step(struct race *race, const struct command *players);
/* Whether every player has finished or is out. The rivals may still be racing. */
bool race_players_done(const struct race *race);
/* The car in that place, from 1. */
int race_car_in_place(const struct race *race, int place);

/* The quick part of finding out whether a track can be played: no car starts walled in. */
bool playability_check_routes(const struct track *track, struct track_faults *faults);
/* Has the computer play the track. On a road, a rival must get round, and `seconds` is its flying
 * lap. In an arena, every hunter must reach a parked player, and `seconds` is how long the last one
 * took. */
bool playability_check(const struct track *track, double *seconds, struct track_faults *faults);

#endif
