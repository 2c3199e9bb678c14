/* The About tab: warnings, the build, the terminal and, except in a kiosk, where the files are. */
#ifndef DRIFTTY_SCREENS_SETTINGS_ABOUT_H
#define DRIFTTY_SCREENS_SETTINGS_ABOUT_H

#include "driftty/app/app.h"

/* Draws it from row `top` on, and returns `top` brought within what there is to scroll. */
int settings_about_draw(const struct app *app, const struct canvas *canvas, struct rect area,
                        int top);

#endif
