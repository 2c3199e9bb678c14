/* Keeps all that a race leaves: records, ghost, the last replay, and the file of --record. */
#ifndef DRIFTTY_SCREENS_RACE_SAVE_H
#define DRIFTTY_SCREENS_RACE_SAVE_H

#include "driftty/app/app.h"
#include "driftty/session/race_session.h"

/* The session is finished: `complete` if it was not given up. Failures are shown as warnings. */
void race_save(struct app *app, struct race_session *session, bool complete);

#endif
