/* The editor's commands: one table, which drives its keys and its sidebar, and the menu of them. */
#ifndef DRIFTTY_EDITOR_COMMANDS_H
#define DRIFTTY_EDITOR_COMMANDS_H

#include "driftty/edit/property.h"
#include "editor/editor.h"

enum editor_command_flag {
    EDITOR_LISTED = 1,      /* in the sidebar too */
    EDITOR_REPEATS = 2,     /* while its key is held */
    EDITOR_MID_GESTURE = 4, /* it leaves the gesture going */
};

struct editor_command {
    uint32_t key;
    const char *key_label, *label, *help;
    void (*run)(struct editor *self);
    unsigned flags;
};

extern const struct editor_command editor_commands[];
extern const int editor_command_count;

/* Chooses the tool or runs the command that has this key. False when there is none. */
bool editor_command_run(struct editor *self, uint32_t key, bool repeated);
uint32_t editor_tool_key(enum tool tool);
/* The selection's first (0) or second (1) property; PROPERTIES when it has none. */
enum property editor_selection_property(const struct editor *self, int which);

#endif
