/* What the player can do in the editor: its tools, the gestures that they start, and its commands.
 * For a tool, keys and the mouse both come down to moving the cursor and pressing. */
#ifndef DRIFTTY_EDITOR_TOOLS_H
#define DRIFTTY_EDITOR_TOOLS_H

#include "driftty/edit/property.h"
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

enum editor_command_flag {
    EDITOR_LISTED = 1,      /* in the sidebar too */
    EDITOR_REPEATS = 2,     /* while its key is held */
    EDITOR_MID_GESTURE = 4, /* it leaves the gesture going */
};

/* One table of these drives the keys, the sidebar and the menu of commands. */
struct editor_command {
    uint32_t key;
    const char *key_label, *label, *help;
    void (*run)(struct editor *self); /* null for a key that adjusts the selection */
    unsigned flags;
};

extern const struct editor_command editor_commands[];
extern const int editor_command_count;

/* Chooses the tool or runs the command that has this key. False when there is none. */
bool editor_command_run(struct editor *self, uint32_t key, bool repeated);
uint32_t editor_tool_key(enum tool tool);
/* The selection's properties, counted from 0; PROPERTIES past the last. */
enum property editor_selection_property(const struct editor *self, int which);

#endif
