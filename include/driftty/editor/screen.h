/* The track editor, as the rest of the game opens it. */
#ifndef DRIFTTY_EDITOR_SCREEN_H
#define DRIFTTY_EDITOR_SCREEN_H

#include "driftty/app/app.h"
#include "driftty/session/race_setup.h"

/* Begins by asking what to edit. */
void editor_screen_open(struct app *app);
/* On the setup's track, which need not build; a name or a file that is not there yet starts a new
 * one. Fails, and opens nothing, when the file cannot be read. */
bool editor_screen_open_on(struct app *app, const struct race_setup *setup, struct error *error);

#endif
