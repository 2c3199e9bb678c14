#include "driftty/input/gamepad.h"

#include "driftty/base/scalar.h"

#define MENU_DELAY_S 0.35
#define MENU_REPEAT_S 0.09
/* A stick takes an arrow at one tilt and gives it up at a smaller one, so it cannot chatter. */
#define MENU_TAKE_TILT 0.6
#define MENU_KEEP_TILT 0.4

const char *const pad_axis_names[PAD_AXES] = {"left-x",  "left-y",       "right-x",
                                              "right-y", "left-trigger", "right-trigger"};

const char *const pad_button_names[PAD_BUTTONS] = {
    "pad-a",  "pad-b",  "pad-x",  "pad-y",  "pad-back", "pad-guide", "pad-start", "pad-ls",
    "pad-rs", "pad-lb", "pad-rb", "pad-up", "pad-down", "pad-left",  "pad-right",
};

static const struct {
    enum pad_button button;
    struct key_event key;
} MENU_BUTTONS[] = {
    {PAD_A, {.code = CODE_ENTER}},
    {PAD_B, {.code = CODE_ESCAPE}},
    {PAD_START, {.code = CODE_ESCAPE}},
    {PAD_LEFT_SHOULDER, {.code = CODE_TAB, .modifiers = MODIFIER_SHIFT}},
    {PAD_RIGHT_SHOULDER, {.code = CODE_TAB}},
};

static const struct {
    enum pad_button button;
    enum pad_axis axis;
    double sign;
    uint32_t code;
} MENU_ARROWS[] = {
    {PAD_UP, PAD_LEFT_Y, -1, CODE_UP},
    {PAD_DOWN, PAD_LEFT_Y, 1, CODE_DOWN},
    {PAD_LEFT, PAD_LEFT_X, -1, CODE_LEFT},
    {PAD_RIGHT, PAD_LEFT_X, 1, CODE_RIGHT},
};

bool pad_is_code(uint32_t code)
{
    return code >= PAD_CODE(0) && code < PAD_CODE(PAD_BUTTONS);
}

uint32_t pad_pressed_code(const struct pad_state *pad)
{
    for (int button = 0; button < PAD_BUTTONS; button++)
        if (pad->pressed >> button & 1)
            return PAD_CODE(button);
    return CODE_NONE;
}

double pad_past_dead_zone(double value, double dead_zone)
{
    return real_clamp(real_approach(value, 0, dead_zone) / (1 - dead_zone), -1, 1);
}

static uint32_t arrow_held(const struct pad_state *pad, uint32_t before)
{
    uint32_t arrow = CODE_NONE;
    for (int i = 0; i < COUNT_OF(MENU_ARROWS); i++) {
        const bool down = (pad->down | pad->pressed) >> MENU_ARROWS[i].button & 1;
        const double tilt = down ? 1 : pad->axes[MENU_ARROWS[i].axis] * MENU_ARROWS[i].sign;
        if (MENU_ARROWS[i].code == before && tilt > MENU_KEEP_TILT)
            return before;
        if (tilt > MENU_TAKE_TILT)
            arrow = MENU_ARROWS[i].code;
    }
    return arrow;
}

bool pad_menu_key(struct pad_menu *menu, const struct pad_state *pad, double now,
                  struct key_event *key)
{
    for (int i = 0; i < COUNT_OF(MENU_BUTTONS); i++) {
        if (pad->pressed >> MENU_BUTTONS[i].button & 1) {
            *key = MENU_BUTTONS[i].key;
            return true;
        }
    }
    const uint32_t before = menu->arrow;
    menu->arrow = arrow_held(pad, before);
    const bool repeat = menu->arrow == before;
    if (menu->arrow == CODE_NONE || (repeat && now < menu->repeat_at))
        return false;
    menu->repeat_at = now + (repeat ? MENU_REPEAT_S : MENU_DELAY_S);
    *key = (struct key_event){.action = repeat ? KEY_REPEAT : KEY_PRESS, .code = menu->arrow};
    return true;
}
