/* Asks what to edit: unsaved work, a new track, a generated one, or any that is listed. */
#ifndef DRIFTTY_UI_EDITOR_START_H
#define DRIFTTY_UI_EDITOR_START_H

#include "driftty/store/meeting.h"
#include "driftty/ui/editor.h"

void editor_start_open(struct editor *editor);
/* The track or the arena of a meeting that names none. The caller frees it. */
struct track_source editor_start_generated(const struct meeting *meeting);

#endif
