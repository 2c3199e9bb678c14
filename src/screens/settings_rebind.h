/* The prompt that binds an action to the next key or button that is pressed. */
#ifndef DRIFTTY_SCREENS_SETTINGS_REBIND_H
#define DRIFTTY_SCREENS_SETTINGS_REBIND_H

#include "driftty/app/app.h"

/* Waits for a press, and asks what to do if it is in use. Unless `adding`, it replaces
 * what the action had on that device: the keyboard, the mouse or the gamepad. */
void settings_rebind_open(struct app *app, struct player_action target, bool adding);
/* Esc stays where it is bound: it cancels a rebinding, so it could not be given back. */
void settings_rebind_clear(struct app *app, struct player_action target);

#endif
