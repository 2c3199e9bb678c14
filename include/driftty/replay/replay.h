/* A replay in memory, and its verification. It holds the commands and state hashes, which verify
 * the race, and sampled poses and events, which play it back even after the rules have changed. */
#ifndef DRIFTTY_REPLAY_REPLAY_H
#define DRIFTTY_REPLAY_REPLAY_H

#include "driftty/race/race.h"
#include "driftty/replay/chunk.h"

/* A recording ends at whichever of these it meets first. */
enum { REPLAY_MAX_TICKS = 4 * 60 * 60 * TICKS_PER_SECOND, REPLAY_MAX_BYTES = 24 * 1024 * 1024 };

/* Starts zeroed. */
struct replay {
    int rules_version;
    int64_t date; /* seconds since 1970, which the file is stamped with; 0 until then */
    struct track_source source;
    struct race_plan plan;
    struct roster roster;
    int ticks;
    struct chunk *chunks; /* a list, up to the one for the last tick */
    int chunk_count;
};

void replay_free(struct replay *replay);
/* Builds the replay's track, for the caller to free. */
bool replay_build_track(const struct replay *replay, struct track *track, struct error *error);
/* The chunk that holds the step to that tick. */
int replay_chunk_at(int tick);
/* The last sample, for the result. The world has no track, and cannot be drawn. */
void replay_final_world(const struct replay *replay, struct world *world);

/* Whether the recording stopped at one of its limits. If so, `warning` says which. */
bool replay_is_cut(const struct replay *replay, struct error *warning);

/* Runs the commands again, with no drivers, and compares everything that was recorded. The error
 * names the first tick that differs, or says that the rules do. */
bool replay_verify(const struct replay *replay, struct error *error);
/* The same, and gives the world that the race ended in, on a track for the caller to free. On
 * failure there is nothing to free. */
bool replay_rerun(const struct replay *replay, struct track *track, struct world *world,
                  struct error *error);

#endif
