/* A race being played, from the countdown on, and the races that follow it. */
#ifndef DRIFTTY_SCREENS_RACE_SCREEN_H
#define DRIFTTY_SCREENS_RACE_SCREEN_H

#include "driftty/app/app.h"
#include "driftty/session/race_setup.h"

/* What the pause menu or the results ask of the race under them, for when they have closed. */
enum race_request {
    RACE_CARRY_ON,
    RACE_AGAIN,
    RACE_AGAIN_AS_SET, /* with the changed settings, even if that begins a cup afresh */
    RACE_NEXT,         /* the cup's next round, or a new track */
    RACE_LEAVE,
};

/* On the setup's track, which it takes over as race_session_start does. */
void race_screen_open_on(struct app *app, const struct race_setup *setup, struct track *track);
/* Loads the track first. When that fails, a dialog says why. */
bool race_screen_open(struct app *app, const struct race_setup *setup);

#endif
