/* What app.c calls in the rest of its folder. */
#ifndef DRIFTTY_APP_APP_PARTS_H
#define DRIFTTY_APP_APP_PARTS_H

#include "driftty/app/app.h"

/* key_guard.c. The time to see a screen does not run while it is `hidden`. Returns when to call
 * again. */
double key_guard_update(struct app *app, bool hidden);
/* For each key on its way to a driving screen. The keys that drive always get there. */
bool key_guard_ignores_in_race(struct app *app, const struct key_event *event);
/* For each key that a driving screen has had. */
void key_guard_note_driving(struct app *app, const struct key_event *event, bool opened_menu);
/* For each key on its way to any other screen. */
bool key_guard_ignores(struct app *app, const struct key_event *event);
/* Says why keys do nothing, once one has been ignored. */
void key_guard_draw(const struct app *app, const struct canvas *canvas);

/* messages.c. Takes down the notice and the warnings that have had their time, and returns when the
 * next will have. */
double messages_update(struct app *app);
void messages_draw(const struct app *app, const struct canvas *canvas);

#endif
