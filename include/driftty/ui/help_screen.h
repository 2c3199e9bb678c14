/* The keys in force, and the aim of the game. */
#ifndef DRIFTTY_UI_HELP_SCREEN_H
#define DRIFTTY_UI_HELP_SCREEN_H

#include "driftty/ui/stage.h"

/* For the race on that stage; with null, for a race that one player might start. */
void help_screen_open(struct app *app, const struct stage *stage);

#endif
