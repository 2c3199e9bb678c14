/* The screen that shows a replay, with pause, speed, seeking and a choice of car. */
#ifndef DRIFTTY_SCREENS_REPLAY_VIEWER_H
#define DRIFTTY_SCREENS_REPLAY_VIEWER_H

#include "driftty/app/app.h"
#include "driftty/replay/replay.h"

/* The replay must outlive the screen. If it cannot be shown, a dialog says why instead. */
void replay_viewer_open(struct app *app, const struct replay *replay);
/* Following that car; with NO_CAR, the first, or both of two players. */
void replay_viewer_open_on(struct app *app, const struct replay *replay, int car);

#endif
