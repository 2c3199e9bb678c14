/* The settings as the running game applies and changes them. */
#ifndef DRIFTTY_APP_PREFERENCES_H
#define DRIFTTY_APP_PREFERENCES_H

#include "driftty/app/app.h"

/* Puts a changed copy of the settings in force and saves it. A failure to save is only a notice. */
void preferences_change(struct app *app, const struct settings *wanted);
/* Does the actions that mean the same everywhere: style, mute and zoom. False for any other. */
bool preferences_act(struct app *app, enum action action);
/* The same for a key that a menu has no use for. */
bool preferences_key(struct app *app, const struct key_event *event);

struct term_options preferences_term(const struct settings *settings, bool kiosk);

#endif
