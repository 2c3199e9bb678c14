/* A race that is being recorded, for the tests of replays, ghosts and sound. */
#ifndef DRIFTTY_TESTS_RECORDED_RACE_H
#define DRIFTTY_TESTS_RECORDED_RACE_H

#include "driftty/replay/replay.h"

struct recorded_race {
    struct track track;
    struct race *race;
    struct recording *recording;
};

/* On the shipped track of that name, or with a null name on the track of the rules' seed. The first
 * player is Ada. Aborts on failure. */
struct recorded_race *recorded_race_new(const char *track, struct rules rules);
void recorded_race_free(struct recorded_race *recorded);

/* Null leaves the players to the autopilot. */
void recorded_race_step(struct recorded_race *recorded, const struct command *players);
/* Drives on to that tick or the end, and finishes the recording. */
const struct replay *recorded_race_run(struct recorded_race *recorded, int tick);

#endif
