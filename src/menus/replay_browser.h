/* The screen that lists the player's replays, to watch, keep or delete. */
#ifndef DRIFTTY_MENUS_REPLAY_BROWSER_H
#define DRIFTTY_MENUS_REPLAY_BROWSER_H

#include "driftty/app/app.h"

void replay_browser_open(struct app *app);

#endif
