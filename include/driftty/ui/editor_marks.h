/* What the editor draws over its map: handles, faults and the cursor. */
#ifndef DRIFTTY_UI_EDITOR_MARKS_H
#define DRIFTTY_UI_EDITOR_MARKS_H

#include "driftty/ui/editor.h"
#include "driftty/view/easel.h"

void editor_marks_draw(const struct editor *self, const struct easel *easel);
/* Not while a road is being drawn, when it is bound to be unfinished. */
bool editor_marks_show_faults(const struct editor *self);

#endif
