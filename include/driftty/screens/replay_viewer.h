/* The screen that shows a replay, with pause, speed, seeking and a choice of car. */
#ifndef DRIFTTY_SCREENS_REPLAY_VIEWER_H
#define DRIFTTY_SCREENS_REPLAY_VIEWER_H

#include "driftty/app/app.h"
#include "driftty/replay/replay.h"

/* The replay must outlive the screen. If it cannot be shown, a dialog says why instead. */
void replay_viewer_open(struct app *app, const struct replay *replay);

#endif
