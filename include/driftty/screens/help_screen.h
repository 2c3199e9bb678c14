/* The help screen: the current keys, and the aim of the game. */
#ifndef DRIFTTY_SCREENS_HELP_SCREEN_H
#define DRIFTTY_SCREENS_HELP_SCREEN_H

#include "driftty/screens/race_view.h"

/* For that race; with null, for a race that one player might start. */
void help_screen_open(struct app *app, const struct live_race *live);

#endif
