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
    const char *key_name, *label, *help;
    void (*run)(struct editor *self);
    unsigned flags;
};

extern const struct editor_command editor_commands[];
extern const int editor_command_count;

/* Runs what that key stands for, be it a tool's digit or a command. False when there is nothing. */
bool editor_command_run(struct editor *self, uint32_t key, bool repeated);
uint32_t editor_tool_key(enum tool tool);
/* The subject's first (0) or second (1) dial; DIALS when it has none. */
enum property editor_subject_property(const struct editor *self, int which);

#endif
