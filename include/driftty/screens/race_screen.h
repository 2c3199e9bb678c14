/* The screen that plays a race, with its pause menu, and starts the races that follow it. */
#ifndef DRIFTTY_SCREENS_RACE_SCREEN_H
#define DRIFTTY_SCREENS_RACE_SCREEN_H

#include "driftty/app/app.h"
#include "driftty/session/race_setup.h"

/* On the setup's track, which it takes over as race_session_start does. */
void race_screen_open_on(struct app *app, const struct race_setup *setup, struct track *track);
/* Loads the track first. When that fails, a dialog says why. */
bool race_screen_open(struct app *app, const struct race_setup *setup);

#endif
