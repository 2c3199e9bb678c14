/* The notice and the warnings that are shown over any screen. app.h has the calls that add them. */
#ifndef DRIFTTY_APP_MESSAGES_H
#define DRIFTTY_APP_MESSAGES_H

#include "driftty/app/app.h"

/* Takes down those that have had their time, and returns when the next will have. */
double messages_update(struct app *app);
void messages_draw(const struct app *app, const struct canvas *canvas);

#endif
