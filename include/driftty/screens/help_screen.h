/* The help screen: the current keys, and the aim of the game. */
#ifndef DRIFTTY_SCREENS_HELP_SCREEN_H
#define DRIFTTY_SCREENS_HELP_SCREEN_H

#include "driftty/screens/race_view.h"

/* For that race; with null, for a race that one player might start. */
void help_screen_open(struct app *app, const struct live_race *live);

/* Introduces a rival in one line: the mark on its car, its name and its habit.
 * `rival` is an index of roster_rivals. */
void help_screen_draw_rival(const struct app *app, const struct canvas *canvas, struct rect line,
                            int rival);

#endif
