/* The first screen: a logo and the main menu, over a demo race. */
#ifndef DRIFTTY_MENUS_TITLE_SCREEN_H
#define DRIFTTY_MENUS_TITLE_SCREEN_H

#include "driftty/app/app.h"

void title_screen_open(struct app *app);

/* Asks a kiosk's visitor for a name, unless the arcade knows them, and then calls `named`. */
void title_screen_ask_name(struct app *app, void (*named)(struct app *app, const void *owner),
                           const void *owner);

#endif
