/* Asks what to edit: unsaved work, a new track, a generated one, or any that is listed. */
#ifndef DRIFTTY_EDITOR_START_H
#define DRIFTTY_EDITOR_START_H

#include "editor/editor.h"

void editor_start_open(struct editor *editor);

#endif
