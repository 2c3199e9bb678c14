/* A race being played, from the countdown on, and the races that follow it. */
#ifndef DRIFTTY_UI_RACE_SCREEN_H
#define DRIFTTY_UI_RACE_SCREEN_H

#include "driftty/store/meeting.h"
#include "driftty/ui/app.h"

/* What the pause menu or the results ask of the race under them, for when they have closed. */
enum race_request {
    RACE_CARRY_ON,
    RACE_AGAIN,
    RACE_AGAIN_AS_SET, /* with the changed settings, even if that begins a cup afresh */
    RACE_NEXT,         /* the cup's next round, or a new track */
    RACE_LEAVE,
};

/* Fails, and opens nothing, when the track cannot be had. */
bool race_screen_open(struct app *app, const struct meeting *meeting, struct error *error);

#endif
