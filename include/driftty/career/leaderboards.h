/* Which leaderboards an arcade has, and which laps count on them. A daily's is named by its date. A
 * shipped track's is NAME.DIGEST, so a road that a release changes starts a new one. */
#ifndef DRIFTTY_CAREER_LEADERBOARDS_H
#define DRIFTTY_CAREER_LEADERBOARDS_H

#include "driftty/session/race_session.h"
#include "driftty/store/catalog.h"
#include "driftty/store/leaderboard.h"

struct leaderboard_track {
    char leaderboard[CATALOG_NAME_SIZE + sizeof ".0123456789abcdef"];
    char title[SOURCE_NAME_SIZE]; /* "Daily 2030-01-31", or the track's own */
    struct race_setup setup;      /* a time trial there */
    struct track track;
};

/* `name` is a date, a shipped road's name, or a leaderboard's. The caller frees `track`, whatever
 * comes of this. */
bool leaderboard_track_load(struct leaderboard_track *out, const char *name);

/* Enters the first seat's best lap of a finished race. `rank` is from 1, or 0 if the lap does not
 * count or is not the visitor's best. */
bool leaderboards_enter(const struct race_session *session, uint64_t visitor, int *rank,
                        struct error *error);

#endif
