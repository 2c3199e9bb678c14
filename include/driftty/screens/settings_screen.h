/* The screen that shows and changes the settings, in tabs. */
#ifndef DRIFTTY_SCREENS_SETTINGS_SCREEN_H
#define DRIFTTY_SCREENS_SETTINGS_SCREEN_H

#include "driftty/app/app.h"

/* During a race, `restart` begins it again with the settings now in force. It is called just after
 * this screen has closed itself. Elsewhere it is null. */
void settings_screen_open(struct app *app, void (*restart)(struct app *app, void *owner),
                          void *owner);

#endif
