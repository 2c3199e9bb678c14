/* A race that has been run, packed. It holds the commands and state hashes, which prove it, and
 * sampled poses and events, which show it even after the rules have changed. */
#ifndef DRIFTTY_RACE_REPLAY_H
#define DRIFTTY_RACE_REPLAY_H

#include "driftty/base/buffer.h"
#include "driftty/race/race.h"

enum {
    REPLAY_SAMPLE_TICKS = 6,
    REPLAY_REEL_TICKS = 10 * TICKS_PER_SECOND,
    /* A recording ends at whichever of these it meets first. */
    REPLAY_MAX_TICKS = 4 * 60 * 60 * TICKS_PER_SECOND,
    REPLAY_MAX_BYTES = 24 * 1024 * 1024,
};

enum reel_strip {
    REEL_COMMANDS,
    REEL_CHECKS, /* a byte of the world's hash for each step, then the whole of the last hash */
    REEL_SAMPLES,
    REEL_EVENTS,
    REEL_STRIPS,
};

/* REPLAY_REEL_TICKS steps, or fewer in the last. Each unpacks alone, which makes seeking cheap. */
struct reel {
    struct buffer strips[REEL_STRIPS];
};

/* Starts zeroed. */
struct replay {
    int rules_version;
    int64_t date; /* seconds since 1970, which the file is stamped with; 0 until then */
    struct track_source source;
    struct race_plan plan;
    struct roster roster;
    int ticks;
    struct reel *reels; /* a list of at least one */
    int reel_count;
};

void replay_free(struct replay *replay);
/* Builds the replay's track, for the caller to free. */
bool replay_build_track(const struct replay *replay, struct track *track, struct error *error);
/* The steps in that reel. */
int replay_reel_ticks(const struct replay *replay, int reel);

/* Runs the commands again, with no drivers, and compares everything that was recorded. The error
 * names the first tick that differs, or says that the rules do. */
bool replay_verify(const struct replay *replay, struct error *error);

#endif
