/* Runs the game on a terminal until it ends. */
#ifndef DRIFTTY_APP_LOOP_H
#define DRIFTTY_APP_LOOP_H

#include "driftty/app/app.h"

void loop_run(struct app *app, struct term *term);

#endif
