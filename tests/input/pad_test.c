#include "driftty/input/gamepad.h"
#include "support/suite.h"

static uint32_t menu_code(struct pad_menu *menu, struct pad_state pad, double now)
{
    struct key_event key;
    return pad_menu_key(menu, &pad, now, &key) ? key.code : CODE_NONE;
}

START_TEST(buttons_are_menu_keys_once_a_press)
{
    struct pad_menu menu = {0};
    const struct pad_state pressed = {.down = 1U << PAD_A, .pressed = 1U << PAD_A};
    ck_assert_uint_eq(menu_code(&menu, pressed, 0), CODE_ENTER);
    ck_assert_uint_eq(pad_pressed_code(&pressed), PAD_CODE(PAD_A));
    ck_assert_uint_eq(menu_code(&menu, (struct pad_state){.down = 1U << PAD_A}, 5), CODE_NONE);
    ck_assert_uint_eq(menu_code(&menu, (struct pad_state){.pressed = 1U << PAD_UP}, 6), CODE_UP);
}
END_TEST

START_TEST(a_stick_repeats_after_a_delay_and_does_not_chatter)
{
    struct pad_menu menu = {0};
    ck_assert_uint_eq(menu_code(&menu, (struct pad_state){.axes[PAD_LEFT_Y] = 0.55}, 0), CODE_NONE);
    int keys = 0;
    for (int poll = 0; poll < 60; poll++) {
        const struct pad_state pad = {.axes[PAD_LEFT_Y] = poll % 2 ? 0.55 : 0.65};
        keys += menu_code(&menu, pad, poll / 60.0) == CODE_DOWN;
        if (poll == 18)
            ck_assert_int_eq(keys, 1);
    }
    ck_assert_int_eq(keys, 8);
}
END_TEST

START_TEST(every_menu_key_is_on_the_pad)
{
    static const struct {
        struct pad_state pad;
        uint32_t code;
        unsigned modifiers;
    } cases[] = {
        {{.pressed = 1U << PAD_B}, CODE_ESCAPE, 0},
        {{.pressed = 1U << PAD_START}, CODE_ESCAPE, 0},
        {{.pressed = 1U << PAD_LEFT_SHOULDER}, CODE_TAB, MODIFIER_SHIFT},
        {{.pressed = 1U << PAD_RIGHT_SHOULDER}, CODE_TAB, 0},
        {{.down = 1U << PAD_DOWN}, CODE_DOWN, 0},
        {{.down = 1U << PAD_LEFT}, CODE_LEFT, 0},
        {{.axes[PAD_LEFT_X] = 1}, CODE_RIGHT, 0},
        {{.axes[PAD_LEFT_X] = -1}, CODE_LEFT, 0},
        {{.axes[PAD_LEFT_Y] = -1}, CODE_UP, 0},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct key_event key;
        ck_assert(pad_menu_key(&(struct pad_menu){0}, &cases[i].pad, 0, &key));
        ck_assert_msg(key.code == cases[i].code && key.modifiers == cases[i].modifiers &&
                          key.action == KEY_PRESS,
                      "case %d", i);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(buttons_are_menu_keys_once_a_press,
                     a_stick_repeats_after_a_delay_and_does_not_chatter,
                     every_menu_key_is_on_the_pad);
}
