/* What is to be raced, and where: all that a command line or the set-up screen decides. */
#ifndef DRIFTTY_STORE_MEETING_H
#define DRIFTTY_STORE_MEETING_H

#include "driftty/base/buffer.h"
#include "driftty/os/clock.h"
#include "driftty/os/paths.h"
#include "driftty/race/race.h"
#include "driftty/track/bubble.h"

enum { MEETING_DEFAULT_LAPS = 3, MEETING_DEFAULT_CARS = 5 };

struct meeting {
    struct race_plan plan;     /* its seed is the track's too */
    bool fixed_laps;           /* the plan's laps beat a track file's */
    char track[PATH_SIZE];     /* a name or a path; empty for a generated track */
    struct bubble_plan bubble; /* the size of a generated track; its seed is not used */
    struct clock_date day;     /* of a daily track; else empty */
    int round;                 /* of a cup, from 0 */
};

struct meeting_text {
    char text[160];
};

/* Short enough to read out to a friend. */
uint64_t meeting_fresh_seed(void);
/* The seed is the date as a number, and the size follows from it. */
void meeting_make_daily(struct meeting *meeting, struct clock_date day);

/* Whether the track is a ring of tiles from the seed, and so what meeting_bubble describes. */
bool meeting_is_bubble(const struct meeting *meeting);
struct bubble_plan meeting_bubble(const struct meeting *meeting);
/* An arena makes a pursuit of a cup. */
bool meeting_is_cup(const struct meeting *meeting, const struct track *track);
/* The name or path of this round's track; empty for a generated one. */
const char *meeting_track(const struct meeting *meeting);

/* Builds the track, for the caller to free. `warnings` may be null. */
bool meeting_build(const struct meeting *meeting, struct track *track, struct warnings *warnings,
                   struct error *error);
/* Whether the race could be finished there. */
bool meeting_admits(const struct meeting *meeting, const struct track *track, struct error *error);
struct race_plan meeting_plan(const struct meeting *meeting, const struct track *track);
/* All three. On failure there is nothing to free. */
bool meeting_open(const struct meeting *meeting, struct track *track, struct race_plan *plan,
                  struct warnings *warnings, struct error *error);

/* "seed 42", "daily 2030-01-31" or the track's title; after "cup 2/5" in a cup. */
struct meeting_text meeting_caption(const struct meeting *meeting, const struct track *track);
/* Appends the shell command that starts the same race, or the same cup, for anyone. */
void meeting_command(const struct meeting *meeting, const struct race *race, struct buffer *out);

#endif
