/* How a race ended, and what to do next. */
#ifndef DRIFTTY_UI_RESULTS_SCREEN_H
#define DRIFTTY_UI_RESULTS_SCREEN_H

#include "driftty/ui/outing.h"
#include "driftty/ui/race_screen.h"

/* The outing is concluded. The screen sets `request` before it closes. */
void results_screen_open(struct app *app, const struct outing *outing, enum race_request *request);

#endif
