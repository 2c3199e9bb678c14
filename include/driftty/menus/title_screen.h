/* The first screen: a logo and the main menu, over a demo race. */
#ifndef DRIFTTY_MENUS_TITLE_SCREEN_H
#define DRIFTTY_MENUS_TITLE_SCREEN_H

#include "driftty/app/app.h"

void title_screen_open(struct app *app);

#endif
