/* Runs the game on a terminal until it ends. */
#ifndef DRIFTTY_UI_LOOP_H
#define DRIFTTY_UI_LOOP_H

#include "driftty/ui/app.h"

void loop_run(struct app *app, struct term *term);

#endif
