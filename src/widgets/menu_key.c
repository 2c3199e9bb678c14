#include "driftty/widgets/menu_key.h"

#include "driftty/base/scalar.h"

static const struct {
    uint32_t codes[4];
    bool repeats;
} menu_keys[] = {
    [MENU_KEY_UP] = {{CODE_UP, 'k', 'w', CODE_WHEEL_UP}, true},
    [MENU_KEY_DOWN] = {{CODE_DOWN, 'j', 's', CODE_WHEEL_DOWN}, true},
    [MENU_KEY_LEFT] = {{CODE_LEFT, 'h', 'a'}, true},
    [MENU_KEY_RIGHT] = {{CODE_RIGHT, 'l', 'd'}, true},
    [MENU_KEY_PAGE_UP] = {{CODE_PAGE_UP}, true},
    [MENU_KEY_PAGE_DOWN] = {{CODE_PAGE_DOWN}, true},
    [MENU_KEY_FIRST] = {{CODE_HOME}, false},
    [MENU_KEY_LAST] = {{CODE_END}, false},
    [MENU_KEY_NEXT_TAB] = {{CODE_TAB, ']'}, false},
    [MENU_KEY_PREVIOUS_TAB] = {{'['}, false},
    [MENU_KEY_ACCEPT] = {{CODE_ENTER, CODE_SPACE}, false},
    [MENU_KEY_BACK] = {{CODE_ESCAPE, 'q'}, false},
};

static bool is_plain(const struct key_event *event)
{
    return (event->kind == KEY_KIND_KEY || event->kind == KEY_KIND_MOUSE) &&
           event->code != CODE_NONE && !(event->modifiers & ~(unsigned)MODIFIER_SHIFT);
}

enum menu_key menu_key_of(const struct key_event *event)
{
    if (!is_plain(event) || (event->action != KEY_PRESS && event->action != KEY_REPEAT))
        return MENU_KEY_NONE;
    if (event->code == CODE_TAB && event->modifiers)
        return MENU_KEY_PREVIOUS_TAB;
    for (int menu_key = 0; menu_key < COUNT_OF(menu_keys); menu_key++)
        for (int i = 0; i < COUNT_OF(menu_keys[menu_key].codes); i++)
            if (menu_keys[menu_key].codes[i] == key_typed_code(event) &&
                (event->action == KEY_PRESS || menu_keys[menu_key].repeats))
                return (enum menu_key)menu_key;
    return MENU_KEY_NONE;
}

uint32_t menu_key_shortcut(const struct key_event *event)
{
    if (event->kind != KEY_KIND_KEY || event->action != KEY_PRESS || !is_plain(event))
        return CODE_NONE;
    return key_typed_code(event);
}

bool menu_key_is_click(const struct key_event *event)
{
    return event->kind == KEY_KIND_MOUSE && event->action == KEY_PRESS &&
           event->code == CODE_MOUSE_LEFT;
}
