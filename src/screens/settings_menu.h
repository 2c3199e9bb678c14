/* The rows of one tab of the settings, and what keys do to them. */
#ifndef DRIFTTY_SCREENS_SETTINGS_MENU_H
#define DRIFTTY_SCREENS_SETTINGS_MENU_H

#include "driftty/app/app.h"
#include "driftty/widgets/list.h"

enum entry_kind {
    ENTRY_SETTING,
    ENTRY_PLAYER, /* picks whose keys are listed */
    ENTRY_TRY,
    ENTRY_RESTART,
    ENTRY_DEFAULTS,
    ENTRY_KINDS,
};

struct menu_entry {
    enum entry_kind kind;
    const struct setting *setting; /* null for the other kinds */
};

/* It points to itself, so it must not be moved. */
struct settings_menu {
    struct app *app;
    enum setting_tab tab;
    bool racing;
    int player;
    struct list list;
    struct menu_entry entries[SETTINGS_MAX + ENTRY_KINDS];
    bool editing; /* a value is being typed, and the menu takes every key */
    struct text_field field;
};

enum menu_result { MENU_IGNORED, MENU_HANDLED, MENU_RESTART };

void settings_menu_start(struct settings_menu *menu, struct app *app, enum setting_tab tab,
                         bool racing);
enum menu_result settings_menu_key(struct settings_menu *menu, const struct key_event *event);

/* These three are about the row under the cursor. Its setting may be null. */
const struct setting *settings_menu_setting(const struct settings_menu *menu);
const char *settings_menu_hints(const struct settings_menu *menu);
void settings_menu_help(const struct settings_menu *menu, struct buffer *help);

#endif
