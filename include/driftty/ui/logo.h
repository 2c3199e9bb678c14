/* The game's name, drawn large over whatever is there. */
#ifndef DRIFTTY_UI_LOGO_H
#define DRIFTTY_UI_LOGO_H

#include "driftty/ui/canvas.h"

/* As large as fits at the top left of the area. Returns the part that it took. */
struct rect logo_draw(const struct canvas *canvas, struct rect area);

#endif
