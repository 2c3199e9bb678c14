/* The career at a glance: lessons, trophies and medals, with the cursor on the next goal. */
#ifndef DRIFTTY_MENUS_CAREER_SCREEN_H
#define DRIFTTY_MENUS_CAREER_SCREEN_H

#include "driftty/app/app.h"

void career_screen_open(struct app *app);

#endif
