/* What a key means in a menu. Arrows, hjkl, WASD, the wheel and a gamepad all map to these. */
#ifndef DRIFTTY_WIDGETS_MENU_KEY_H
#define DRIFTTY_WIDGETS_MENU_KEY_H

#include "driftty/term/key.h"

enum menu_key {
    MENU_KEY_NONE,
    MENU_KEY_UP,
    MENU_KEY_DOWN,
    MENU_KEY_LEFT,
    MENU_KEY_RIGHT,
    MENU_KEY_PAGE_UP,
    MENU_KEY_PAGE_DOWN,
    MENU_KEY_FIRST,
    MENU_KEY_LAST,
    MENU_KEY_NEXT_TAB,
    MENU_KEY_PREVIOUS_TAB,
    MENU_KEY_ACCEPT,
    MENU_KEY_BACK,
};

enum menu_key menu_key_of(const struct key_event *event);
/* The code of a key that has just gone down without Ctrl or Alt; else CODE_NONE. For shortcuts. */
uint32_t menu_key_shortcut(const struct key_event *event);
bool menu_key_is_click(const struct key_event *event);

#endif
