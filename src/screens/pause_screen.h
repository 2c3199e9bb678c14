/* The menu over a paused race. */
#ifndef DRIFTTY_SCREENS_PAUSE_SCREEN_H
#define DRIFTTY_SCREENS_PAUSE_SCREEN_H

#include "driftty/screens/race_screen.h"
#include "driftty/session/live_race.h"

/* It sets `request` before it closes. */
void pause_screen_open(struct app *app, const struct live_race *live, enum race_request *request);

#endif
