/* What a key means in a menu. Arrows, hjkl, WASD, the wheel and a gamepad all come to the same. */
#ifndef DRIFTTY_UI_INTENT_H
#define DRIFTTY_UI_INTENT_H

#include "driftty/term/key.h"

enum intent {
    INTENT_NONE,
    INTENT_UP,
    INTENT_DOWN,
    INTENT_LEFT,
    INTENT_RIGHT,
    INTENT_PAGE_UP,
    INTENT_PAGE_DOWN,
    INTENT_FIRST,
    INTENT_LAST,
    INTENT_NEXT_TAB,
    INTENT_PREVIOUS_TAB,
    INTENT_ACCEPT,
    INTENT_BACK,
};

enum intent intent_of(const struct key_event *event);
/* The code of a key that has just gone down without Ctrl or Alt; else CODE_NONE. For shortcuts. */
uint32_t intent_shortcut(const struct key_event *event);
bool intent_is_click(const struct key_event *event);

#endif
