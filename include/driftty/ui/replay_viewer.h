/* The screen that shows a replay, with pause, speed, seeking and a choice of car. */
#ifndef DRIFTTY_UI_REPLAY_VIEWER_H
#define DRIFTTY_UI_REPLAY_VIEWER_H

#include "driftty/race/replay.h"
#include "driftty/ui/app.h"

/* The replay must outlive the screen. If it cannot be shown, a dialog says why instead. */
void replay_viewer_open(struct app *app, const struct replay *replay);

#endif
