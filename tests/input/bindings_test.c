#include "driftty/input/bindings.h"
#include "support/suite.h"

static enum action meaning(const struct bindings *bindings, uint32_t code)
{
    return bindings_find_key(bindings, &(struct key_event){.code = code, .text = code}).action;
}

START_TEST(no_default_clashes_and_each_survives_a_config_file)
{
    const struct bindings bindings = bindings_default();
    for (int player = 0; player < MAX_SEATS; player++) {
        for (int action = 0; action < ACTIONS; action++) {
            const struct binding *binding = &bindings.of[player][action];
            const struct player_action target = {player, (enum action)action};
            for (int i = 0; i < BINDING_CODES; i++)
                ck_assert_int_eq(bindings_clash(&bindings, target, binding->codes[i]).action,
                                 ACTION_NONE);
            struct binding read;
            ck_assert(binding_parse(&read, binding_format(binding).text, NULL));
            ck_assert_mem_eq(&read, binding, sizeof read);
        }
    }
}
END_TEST

START_TEST(every_printable_key_is_written_without_a_character_that_ini_would_eat)
{
    for (uint32_t code = ' '; code < CODE_BACKSPACE; code++) {
        const struct binding binding = {{key_lower_case(code)}};
        const struct binding_text text = binding_format(&binding);
        struct binding read = {0};
        ck_require(!strpbrk(text.text, ";#\"', "), "%s", text.text);
        ck_require(binding_parse(&read, text.text, NULL) && read.codes[0] == binding.codes[0], "%s",
                   text.text);
    }
}
END_TEST

START_TEST(lists_are_read_as_people_write_them)
{
    struct binding binding;
    ck_assert(binding_parse(&binding, " K,Up  PAD-A ,k, esc", NULL));
    ck_assert_str_eq(binding_format(&binding).text, "k, up, pad-a, escape");
    ck_assert(binding_parse(&binding, ",", NULL));
    ck_assert_str_eq(binding_format(&binding).text, "comma");
    ck_assert(binding_parse(&binding, "None", NULL));
    ck_assert_str_eq(binding_format(&binding).text, "none");
}
END_TEST

START_TEST(a_bad_list_says_why_and_changes_nothing)
{
    struct binding binding = {{'w'}};
    struct error error;
    ck_assert(!binding_parse(&binding, "k, upp", &error));
    ck_assert_contains(error.text, "\"upp\" is not a key");
    ck_assert(!binding_parse(&binding, "a b c d e f g", &error));
    ck_assert_contains(error.text, "at most 6");
    ck_assert_str_eq(binding_format(&binding).text, "w");
}
END_TEST

START_TEST(assigning_a_key_takes_it_from_where_it_clashed)
{
    struct bindings bindings = bindings_default();
    const struct player_action target = {1, ACTION_HANDBRAKE};
    const struct player_action clash = bindings_clash(&bindings, target, 'w');
    ck_assert(clash.player == 0 && clash.action == ACTION_THROTTLE);
    bindings_assign(&bindings, target, 'w');
    ck_assert_int_eq(meaning(&bindings, 'w'), ACTION_HANDBRAKE);
    ck_assert_str_eq(binding_format(&bindings.of[0][ACTION_THROTTLE]).text, "pad-a");
}
END_TEST

START_TEST(each_gamepad_has_its_own_driving_buttons_and_shares_the_rest)
{
    struct bindings bindings = bindings_default();
    bindings_assign(&bindings, (struct player_action){1, ACTION_USE}, PAD_CODE(PAD_A));
    ck_assert_int_eq(bindings_find_button(&bindings, 0, PAD_CODE(PAD_A)), ACTION_THROTTLE);
    ck_assert_int_eq(bindings_find_button(&bindings, 1, PAD_CODE(PAD_A)), ACTION_USE);
    ck_assert_int_eq(bindings_find_button(&bindings, 1, PAD_CODE(PAD_START)), ACTION_PAUSE);
}
END_TEST

START_TEST(punctuation_goes_by_what_is_typed_and_only_driving_by_position)
{
    static const struct {
        struct key_event key;
        enum action action;
    } cases[] = {
        {{.code = 'm', .text = '?', .modifiers = MODIFIER_SHIFT}, ACTION_HELP}, /* French */
        {{.code = 'm', .text = ','}, ACTION_NONE},
        {{.code = '6', .text = '-'}, ACTION_ZOOM_OUT},
        {{.code = '-', .text = ')'}, ACTION_NONE},
        {{.code = '/', .text = '!'}, ACTION_HANDBRAKE},
        {{.code = 'w', .text = ','}, ACTION_THROTTLE}, /* Dvorak */
        {{.code = 'm', .text = 0x44c}, ACTION_MUTE},   /* Russian */
    };
    const struct bindings bindings = bindings_default();
    for (int i = 0; i < COUNT_OF(cases); i++)
        ck_assert_int_eq(bindings_find_key(&bindings, &cases[i].key).action, cases[i].action);
}
END_TEST

START_TEST(a_full_binding_makes_way_for_a_new_key_by_losing_its_oldest)
{
    struct bindings bindings = bindings_default();
    struct binding *binding = &bindings.of[0][ACTION_BOOST];
    ck_assert(binding_parse(binding, "g h i j k l", NULL));
    bindings_assign(&bindings, (struct player_action){0, ACTION_BOOST}, 'k');
    ck_assert_str_eq(binding_format(binding).text, "g, h, i, j, k, l");
    bindings_assign(&bindings, (struct player_action){0, ACTION_BOOST}, 'n');
    ck_assert_str_eq(binding_format(binding).text, "h, i, j, k, l, n");
}
END_TEST

int main(void)
{
    return SUITE_RUN(punctuation_goes_by_what_is_typed_and_only_driving_by_position,
                     no_default_clashes_and_each_survives_a_config_file,
                     every_printable_key_is_written_without_a_character_that_ini_would_eat,
                     lists_are_read_as_people_write_them, a_bad_list_says_why_and_changes_nothing,
                     assigning_a_key_takes_it_from_where_it_clashed,
                     each_gamepad_has_its_own_driving_buttons_and_shares_the_rest,
                     a_full_binding_makes_way_for_a_new_key_by_losing_its_oldest);
}
