/* A race that is being recorded, for the tests of replays, ghosts and sound. */
#ifndef DRIFTTY_TESTS_TAPED_RACE_H
#define DRIFTTY_TESTS_TAPED_RACE_H

#include "driftty/replay/recording.h"

struct taped_race {
    struct track track;
    struct race *race;
    struct recording *recording;
};

/* On the shipped track of that name, or with a null name on the track of the rules' seed. The first
 * player is Ada. Aborts on failure. */
struct taped_race *taped_race_new(const char *track, struct rules rules);
void taped_race_free(struct taped_race *taped);

/* Null leaves the players to the autopilot. */
void taped_race_step(struct taped_race *taped, const struct command *players);
/* Drives on to that tick or the end, and finishes the recording. */
const struct replay *taped_race_run(struct taped_race *taped, int tick);

#endif
