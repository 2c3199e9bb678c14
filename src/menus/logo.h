/* The game's name, drawn large. */
#ifndef DRIFTTY_MENUS_LOGO_H
#define DRIFTTY_MENUS_LOGO_H

#include "driftty/widgets/canvas.h"

/* The rows that it takes in an area of that size. */
int logo_height(int width, int height);
/* Centred across the area, whose height is from logo_height. */
void logo_draw(const struct canvas *canvas, struct rect area);

#endif
