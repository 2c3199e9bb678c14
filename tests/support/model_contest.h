/* The modelled players in the career's contests. */
#ifndef DRIFTTY_TESTS_MODEL_CONTEST_H
#define DRIFTTY_TESTS_MODEL_CONTEST_H

#include "driftty/career/career.h"
#include "driftty/session/race_session.h"

/* The first two have guided steering, and the last holds keys. In an arena the first two are the
 * same newcomer, who holds keys or taps them on a terminal that reports no releases. */
enum contest_player { CONTEST_LAZY, CONTEST_SKILLED, CONTEST_HOLDS, CONTEST_PLAYERS };

extern const char *const contest_player_names[CONTEST_PLAYERS];

/* The player presses keys in a rig, and the commands that come of them drive the session, until the
 * player is done. */
void model_contest_drive(enum contest_player player, struct race_session *session);
/* Starts, drives and finishes a zeroed session, which the caller frees. */
void model_contest_run(enum contest_player player, const struct contest *contest, uint64_t seed,
                       struct race_session *session);

#endif
