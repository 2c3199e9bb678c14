/* Every command of the editor in one list, with its key. It is the editor's help as well. */
#ifndef DRIFTTY_UI_EDITOR_MENU_H
#define DRIFTTY_UI_EDITOR_MENU_H

#include "driftty/ui/editor.h"

void editor_menu_open(struct editor *editor);

#endif
