/* Today's race: its terms, the streak, and the result to share. */
#ifndef DRIFTTY_MENUS_DAILY_SCREEN_H
#define DRIFTTY_MENUS_DAILY_SCREEN_H

#include "driftty/app/app.h"

void daily_screen_open(struct app *app);

#endif
