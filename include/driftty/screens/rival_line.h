/* One line that introduces a rival: the mark on its car, its name and its habit. */
#ifndef DRIFTTY_SCREENS_RIVAL_LINE_H
#define DRIFTTY_SCREENS_RIVAL_LINE_H

#include "driftty/app/app.h"

/* `rival` is an index of roster_rivals. */
void rival_line_draw(const struct app *app, const struct canvas *canvas, struct rect line,
                     int rival);

#endif
