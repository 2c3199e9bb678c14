/* A box with the numbers of the thing under the editor's cursor, and those of the whole track. */
#ifndef DRIFTTY_EDITOR_PROPERTIES_H
#define DRIFTTY_EDITOR_PROPERTIES_H

#include "editor/editor.h"

void editor_properties_open(struct editor *editor);

#endif
