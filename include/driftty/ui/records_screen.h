/* The record tables, track by track. */
#ifndef DRIFTTY_UI_RECORDS_SCREEN_H
#define DRIFTTY_UI_RECORDS_SCREEN_H

#include "driftty/ui/app.h"

void records_screen_open(struct app *app);

#endif
