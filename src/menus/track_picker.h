/* The list of the shipped tracks and the player's own. */
#ifndef DRIFTTY_MENUS_TRACK_PICKER_H
#define DRIFTTY_MENUS_TRACK_PICKER_H

#include "driftty/app/app.h"
#include "driftty/session/race_setup.h"

/* Starts on the setup's track. `picked` is called once the list has closed, with the setup as
 * the choice has changed it; the first two choices are a generated track and the daily one. */
void track_picker_open(struct app *app, const struct race_setup *setup,
                       void (*picked)(struct app *app, void *owner, const struct race_setup *setup),
                       void *owner);

#endif
