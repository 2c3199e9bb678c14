/* How a race ended, and what to do next. */
#ifndef DRIFTTY_SCREENS_RESULTS_SCREEN_H
#define DRIFTTY_SCREENS_RESULTS_SCREEN_H

#include "driftty/screens/race_screen.h"
#include "driftty/session/race_session.h"

/* The session is finished. The screen sets `request` before it closes. */
void results_screen_open(struct app *app, const struct race_session *session,
                         enum race_request *request);

#endif
