/* A replay in memory: recording, playing back and verifying it. It holds the commands and state
 * hashes, which verify the race, and sampled poses and events, which play it back even after the
 * rules have changed. */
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

/* Makes a replay of a race while it is run. */
struct recording;

/* Begins before the race's first step. The race must last until recording_finish. */
struct recording *recording_new(const struct race *race);
void recording_free(struct recording *recording);
/* Call after every race_step. Does nothing once the recording is finished or full. */
void recording_add(struct recording *recording);
/* Ends the recording where the race stands, if it has not ended. It goes on owning the replay. */
const struct replay *recording_finish(struct recording *recording);

/* Shows a replay: the world at any tick, made from the samples alone. Such a world is fit to be
 * drawn and heard whatever the replay holds, but not to be stepped. */
struct playback {
    struct world world;
    struct events events; /* of the step to the world's tick */

    const struct replay *replay;
    struct track track;
    struct chunk_coder reader;
    int chunk; /* the one that is open */
};

/* At tick 0. Null when the track cannot be built. The replay must outlive it. */
struct playback *playback_new(const struct replay *replay, struct error *error);
void playback_free(struct playback *playback);

/* Goes to that tick, kept within the replay. The next tick is the cheapest, and none is slow. */
void playback_seek(struct playback *playback, int tick);

#endif
