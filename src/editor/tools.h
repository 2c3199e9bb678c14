/* The editor's tools, and the gestures that they start. Keys and the mouse both come down to moving
 * the cursor and pressing. */
#ifndef DRIFTTY_EDITOR_TOOLS_H
#define DRIFTTY_EDITOR_TOOLS_H

#include "editor/editor.h"

/* Null for a tool that this kind of track has no use for. */
const char *editor_tool_name(const struct editor *self, enum tool tool);
/* Whether the cursor goes from tile to tile. */
bool editor_on_tiles(const struct editor *self);

/* Enter, or the mouse button. */
void editor_press(struct editor *self);
/* Moves the cursor, and with it whatever the gesture holds. It does not scroll. */
void editor_move_cursor(struct editor *self, vec2 to);
/* Both end the gesture. Cancelling puts back what is being moved. */
void editor_end_gesture(struct editor *self);
void editor_cancel_gesture(struct editor *self);
/* The selection, or else the tile under the cursor. */
void editor_delete(struct editor *self);

#endif
