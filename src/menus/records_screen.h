/* The record tables, track by track. */
#ifndef DRIFTTY_MENUS_RECORDS_SCREEN_H
#define DRIFTTY_MENUS_RECORDS_SCREEN_H

#include "driftty/app/app.h"

void records_screen_open(struct app *app);

#endif
