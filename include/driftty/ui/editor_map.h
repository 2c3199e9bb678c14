/* The editor's map: a track's source in flat colours that are cheap to send, and the marks over it.
 * Unlike the picture of a race, it needs no track that builds. */
#ifndef DRIFTTY_UI_EDITOR_MAP_H
#define DRIFTTY_UI_EDITOR_MAP_H

#include "driftty/ui/editor.h"
#include "driftty/view/easel.h"

void editor_map_draw(const struct easel *easel, const struct track_source *source,
                     const struct sketch *sketch);
/* Handles, faults and the cursor. */
void editor_map_draw_marks(const struct easel *easel, const struct editor *self);
/* Not while a road is being drawn, when it is bound to be unfinished. */
bool editor_map_shows_faults(const struct editor *self);

#endif
