/* The garage: shows and sounds each car, and saves the player's choice. */
#ifndef DRIFTTY_MENUS_GARAGE_SCREEN_H
#define DRIFTTY_MENUS_GARAGE_SCREEN_H

#include "driftty/app/app.h"

void garage_screen_open(struct app *app);

#endif
