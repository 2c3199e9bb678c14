/* The parts of the settings screen: the rows of a tab, the prompt that rebinds a key, and the live
 * display of the controls. */
#ifndef DRIFTTY_SCREENS_SETTINGS_PARTS_H
#define DRIFTTY_SCREENS_SETTINGS_PARTS_H

#include "driftty/screens/screens.h"

enum entry_kind {
    ENTRY_SETTING,
    ENTRY_PLAYER, /* picks whose keys are listed */
    ENTRY_TRY,
    ENTRY_RESTART,
    ENTRY_MORE,
    ENTRY_DEFAULTS,
    ENTRY_KINDS,
};

struct menu_entry {
    enum entry_kind kind;
    const struct setting *setting; /* null for the other kinds */
};

/* The rows of one tab. It points to itself, so it must not be moved. */
struct settings_menu {
    struct app *app;
    enum setting_tab tab;
    bool racing;
    bool more; /* the rows behind More are listed */
    int player;
    struct list list;
    struct menu_entry entries[SETTINGS_MAX + ENTRY_KINDS];
    bool editing; /* a value is being typed, and the menu takes every key */
    struct text_field field;
};

enum menu_result { MENU_IGNORED, MENU_HANDLED, MENU_RESTART, MENU_TRY };

void settings_menu_start(struct settings_menu *menu, struct app *app, enum setting_tab tab,
                         bool racing);
enum menu_result settings_menu_key(struct settings_menu *menu, const struct key_event *event);

/* These three are about the row under the cursor. Its setting may be null. */
const struct setting *settings_menu_setting(const struct settings_menu *menu);
const char *settings_menu_hints(const struct settings_menu *menu);
struct formatted_text settings_menu_help(const struct settings_menu *menu);

/* Waits for a press, and asks what to do if it is in use. Unless `adding`, it replaces
 * what the action had on that device: the keyboard, the mouse or the gamepad. */
void settings_rebind_open(struct app *app, struct player_action target, bool adding);
/* Esc stays where it is bound: it cancels a rebinding, so it could not be given back. */
void settings_rebind_clear(struct app *app, struct player_action target);

/* Shows what the keys and gamepads are doing. It has controls of its own, so that trying a key does
 * not steer a paused race. */
struct input_monitor {
    struct controls *controls;
    struct input_display shown[MAX_SEATS];
};

void input_monitor_key(struct input_monitor *monitor, const struct app *app,
                       const struct key_event *event);
/* These three serve a screen whose state starts with a monitor. The last is for when key releases
 * may have gone to another screen or another window. */
bool input_monitor_pad(struct app *app, void *state, int index);
double input_monitor_update(struct app *app, void *state);
void input_monitor_reset(struct app *app, void *state);
void input_monitor_draw(const struct input_monitor *monitor, const struct app *app,
                        const struct canvas *canvas, struct rect area, int player);

/* Opens a screen with both players' displays. Only Esc or a gamepad's Start leaves it. */
void input_monitor_open(struct app *app, struct input_monitor *monitor);

#endif
