/* The game's name, drawn large over whatever is there. */
#ifndef DRIFTTY_UI_LOGO_H
#define DRIFTTY_UI_LOGO_H

#include "driftty/ui/canvas.h"

/* At its smallest. */
enum { LOGO_WIDTH = 57, LOGO_HEIGHT = 7 };

/* At the top of the area, centred, and twice as large if that fits. */
void logo_draw(const struct canvas *canvas, struct rect area);

#endif
