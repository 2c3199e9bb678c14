/* The text round the editor's map: the title, the sidebar, what to do next, and the keys. */
#ifndef DRIFTTY_EDITOR_PANELS_H
#define DRIFTTY_EDITOR_PANELS_H

#include "editor/editor.h"

/* Clears the screen, so it comes before the map. */
void editor_panels_draw(const struct editor *self, const struct canvas *canvas);
/* The key that a row of the screen stands for in the sidebar, or CODE_NONE. */
uint32_t editor_panels_key_at(const struct editor *self, int y);

#endif
