/* The menu over a paused race. */
#ifndef DRIFTTY_UI_PAUSE_SCREEN_H
#define DRIFTTY_UI_PAUSE_SCREEN_H

#include "driftty/session/live_race.h"
#include "driftty/ui/race_screen.h"

/* It sets `request` before it closes. */
void pause_screen_open(struct app *app, const struct live_race *live, enum race_request *request);

#endif
