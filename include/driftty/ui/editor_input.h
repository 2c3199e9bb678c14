/* Turns the keys and the mouse into the editor's cursor, presses and commands. */
#ifndef DRIFTTY_UI_EDITOR_INPUT_H
#define DRIFTTY_UI_EDITOR_INPUT_H

#include "driftty/ui/editor.h"

void editor_input(struct editor *self, const struct key_event *event);

#endif
