/* Keeps keys that were meant for one screen out of the next. After a screen has appeared by itself,
 * all keys are ignored until the player has had time to see it, and driving keys and text until
 * they stop coming. A key that is held into a menu is ignored until it is let go. */
#ifndef DRIFTTY_APP_KEY_GUARD_H
#define DRIFTTY_APP_KEY_GUARD_H

#include "driftty/app/app.h"

/* The time to see a screen does not run while it is `hidden`. Returns when to call again. */
double key_guard_update(struct app *app, bool hidden);
/* For each key on its way to a driving screen. The keys that drive always get there. */
bool key_guard_ignores_in_race(struct app *app, const struct key_event *event);
/* For each key that a driving screen has had. */
void key_guard_note_driving(struct app *app, const struct key_event *event, bool opened_menu);
/* For each key on its way to any other screen. */
bool key_guard_ignores(struct app *app, const struct key_event *event);
/* Says why keys do nothing, once one has been ignored. */
void key_guard_draw(const struct app *app, const struct canvas *canvas);

#endif
