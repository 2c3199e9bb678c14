#include "driftty/ui/intent.h"

#include "driftty/base/scalar.h"

static const struct {
    uint32_t codes[4];
    bool repeats;
} intents[] = {
    [INTENT_UP] = {{CODE_UP, 'k', 'w', CODE_WHEEL_UP}, true},
    [INTENT_DOWN] = {{CODE_DOWN, 'j', 's', CODE_WHEEL_DOWN}, true},
    [INTENT_LEFT] = {{CODE_LEFT, 'h', 'a'}, true},
    [INTENT_RIGHT] = {{CODE_RIGHT, 'l', 'd'}, true},
    [INTENT_PAGE_UP] = {{CODE_PAGE_UP}, true},
    [INTENT_PAGE_DOWN] = {{CODE_PAGE_DOWN}, true},
    [INTENT_FIRST] = {{CODE_HOME}, false},
    [INTENT_LAST] = {{CODE_END}, false},
    [INTENT_NEXT_TAB] = {{CODE_TAB, ']'}, false},
    [INTENT_PREVIOUS_TAB] = {{'['}, false},
    [INTENT_ACCEPT] = {{CODE_ENTER, CODE_SPACE}, false},
    [INTENT_BACK] = {{CODE_ESCAPE, 'q'}, false},
};

static bool is_plain(const struct key_event *event)
{
    return (event->kind == KEY_KIND_KEY || event->kind == KEY_KIND_MOUSE) &&
           event->code != CODE_NONE && !(event->modifiers & ~(unsigned)MODIFIER_SHIFT);
}

enum intent intent_of(const struct key_event *event)
{
    if (!is_plain(event) || (event->action != KEY_PRESS && event->action != KEY_REPEAT))
        return INTENT_NONE;
    if (event->code == CODE_TAB && event->modifiers)
        return INTENT_PREVIOUS_TAB;
    for (int intent = 0; intent < COUNT_OF(intents); intent++)
        for (int i = 0; i < COUNT_OF(intents[intent].codes); i++)
            if (intents[intent].codes[i] == event->code &&
                (event->action == KEY_PRESS || intents[intent].repeats))
                return (enum intent)intent;
    return INTENT_NONE;
}

uint32_t intent_shortcut(const struct key_event *event)
{
    if (event->kind != KEY_KIND_KEY || event->action != KEY_PRESS || !is_plain(event))
        return CODE_NONE;
    return event->text == '?' ? '?' : event->code;
}

bool intent_is_click(const struct key_event *event)
{
    return event->kind == KEY_KIND_MOUSE && event->action == KEY_PRESS &&
           event->code == CODE_MOUSE_LEFT;
}
