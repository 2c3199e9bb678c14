/* The ghost of a lap: where a car was at each moment of it, to be raced against. */
#ifndef DRIFTTY_REPLAY_GHOST_H
#define DRIFTTY_REPLAY_GHOST_H

#include "driftty/game/roster.h"
#include "driftty/game/splits.h"

/* Twenty points a second for half an hour. A longer lap leaves no ghost. */
enum { GHOST_POINT_TICKS = 6, GHOST_MAX_POINTS = 36000 };

struct replay;

struct ghost_point {
    double time;     /* into the lap; it only rises */
    double distance; /* the furthest so far into the lap; it never falls */
    struct pose pose;
};

/* Zeroed, it is no ghost. */
struct ghost {
    int rules_version;
    double lap_time; /* 0 for no ghost */
    struct ghost_point *points;
    int point_count;
    enum car_kind car;
    char name[NAME_SIZE]; /* of its driver; may be empty */
    struct car_look look;
};

/* The lap being driven. Starts zeroed with each race. */
struct ghost_recorder {
    struct ghost lap;
    int laps;
    double began;
};

/* What to call its driver when the ghost is someone else's. */
static inline const char *ghost_driver(const struct ghost *ghost)
{
    return ghost->name[0] ? ghost->name : "your friend";
}

void ghost_free(struct ghost *ghost);
void ghost_recorder_free(struct ghost_recorder *recorder);

/* Call after every step. When the car completes a lap that beats `best`, it becomes `best`, and
 * this returns true. */
bool ghost_record(struct ghost_recorder *recorder, const struct world *world, int car,
                  struct ghost *best);
/* Likewise for each lap that the car drives in the replay. */
void ghost_from_replay(struct ghost *best, const struct replay *replay, int car);
/* An expert rival's flying lap, alone in that car. There is no ghost if it does not get round. */
void ghost_from_rival(struct ghost *ghost, const struct track *track, enum car_kind car);
/* Has a ghost drive the same way round in that time. */
void ghost_set_lap_time(struct ghost *ghost, double lap_time);
/* Zeroed for no ghost. */
struct best_sectors ghost_sectors(const struct ghost *ghost, const struct track *track);
/* Faster, or driven under the present rules where the other was not. */
bool ghost_beats(const struct ghost *ghost, const struct ghost *other);

/* Where the ghost was as long into its lap as the car is into its own; the gate before that tells
 * the level at a bridge. False with no ghost, once its lap is over, or if the car is not racing. */
bool ghost_pose(const struct ghost *ghost, const struct world *world, int car, struct pose *pose,
                int *gate);
/* Seconds by which the car is behind the ghost at this point of the lap; negative when ahead. */
bool ghost_gap(const struct ghost *ghost, const struct world *world, int car, double *gap);

#endif
