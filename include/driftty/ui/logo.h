/* The game's name, drawn large. */
#ifndef DRIFTTY_UI_LOGO_H
#define DRIFTTY_UI_LOGO_H

#include "driftty/ui/canvas.h"

/* The rows that it takes in an area of that size. */
int logo_height(int width, int height);
/* Centred across the area, whose height is from logo_height. */
void logo_draw(const struct canvas *canvas, struct rect area);

#endif
