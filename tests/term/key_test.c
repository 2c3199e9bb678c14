#include "driftty/term/key.h"

#include "driftty/base/text.h"
#include "support/suite.h"

static void expect_round_trip(uint32_t code)
{
    const struct key_label name = key_label(code);
    ck_assert_uint_eq(key_from_name(name.text), code);
    ck_assert_ptr_null(strpbrk(name.text, " ,;#\"'"));
}

START_TEST(every_key_has_a_name_that_is_safe_in_a_config_file)
{
    for (uint32_t code = ' '; code <= CODE_BACKSPACE; code++)
        expect_round_trip(key_lower_case(code));
    for (uint32_t code = CODE_UP; code <= CODE_WHEEL_DOWN; code++)
        expect_round_trip(code);
    expect_round_trip(0xe9);
    expect_round_trip(0x301);
    expect_round_trip(0xe34);
}
END_TEST

START_TEST(names_are_read_as_people_write_them)
{
    ck_assert_uint_eq(key_from_name("ESC"), CODE_ESCAPE);
    ck_assert_str_eq(key_label(CODE_ESCAPE).text, "escape");
    ck_assert(key_lower_case(U'Ω') == U'ω' && key_lower_case(U'Ё') == U'ё');
    ck_assert_uint_eq(key_lower_case(U'×'), U'×');
    ck_assert_uint_eq(key_from_name("W"), 'w');
    ck_assert_uint_eq(key_from_name("Ф"), 'a');
    ck_assert_uint_eq(key_from_name("ש"), 'a');
    ck_assert_uint_eq(key_from_name("É"), 0xe9);
    ck_assert_uint_eq(key_from_name("U+0301"), 0x301);
    ck_assert_uint_eq(key_from_name("\u0e34"), 0xe34);
    ck_assert_uint_eq(key_from_name("u+001b"), CODE_NONE);
    ck_assert_uint_eq(key_from_name(""), CODE_NONE);
    ck_assert_uint_eq(key_from_name("ww"), CODE_NONE);
    ck_assert_uint_eq(key_from_name("\xff"), CODE_NONE);
}
END_TEST

START_TEST(other_alphabets_go_by_the_position_of_the_key)
{
    static const char *const LAYOUTS[] = {"цфыв", "цфів", "ςασδ", "صشسي"};
    for (int i = 0; i < COUNT_OF(LAYOUTS); i++) {
        const char *letters = LAYOUTS[i];
        for (const char *latin = "wasd"; *latin; latin++)
            ck_assert_int_eq(key_code_of(text_next(&letters)), *latin);
    }
}
END_TEST

START_TEST(a_shortcut_goes_by_the_symbol_typed_but_by_the_place_of_a_foreign_letter)
{
    static const struct {
        uint32_t code, text, shortcut;
        bool symbol;
    } CASES[] = {{'/', '?', '?', true},       {'m', ',', ',', true},    {'w', 'W', 'w', false},
                 {'w', 0xe44, 'w', false},    {'2', 0xe9, 0xe9, false}, {' ', ' ', ' ', false},
                 {CODE_UP, 0, CODE_UP, false}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const struct key_event key = {.code = CASES[i].code, .text = CASES[i].text};
        ck_assert_uint_eq(key_typed_code(&key), CASES[i].shortcut);
        ck_assert(key_types_symbol(&key) == CASES[i].symbol);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(every_key_has_a_name_that_is_safe_in_a_config_file,
                     names_are_read_as_people_write_them,
                     other_alphabets_go_by_the_position_of_the_key,
                     a_shortcut_goes_by_the_symbol_typed_but_by_the_place_of_a_foreign_letter);
}
