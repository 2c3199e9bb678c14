/* The screen that shows and changes the settings, in tabs. */
#ifndef DRIFTTY_SCREENS_SETTINGS_SCREEN_H
#define DRIFTTY_SCREENS_SETTINGS_SCREEN_H

#include "driftty/app/app.h"
#include "driftty/widgets/menu.h"

/* During a race, `restart` begins it again with the settings now in force. It is called just after
 * this screen has closed itself. Elsewhere it is null. */
void settings_screen_open(struct app *app, void (*restart)(struct app *app, void *owner),
                          void *owner);

/* A setting as a row of any list. */
void setting_row_describe(const struct setting *setting, const struct settings *settings,
                          struct row *row);
/* Applies the list's result to a toggle, a number or a choice. False when nothing changed. */
bool setting_row_apply(const struct setting *setting, struct settings *settings,
                       const struct list *list, enum list_result result);

#endif
