#include "driftty/base/text.h"

#include <locale.h>

#include "support/suite.h"

START_TEST(every_character_reads_back)
{
    for (uint32_t c = 1; c <= 0x10ffff; c += c < 0x1000 ? 1 : 37) {
        char bytes[TEXT_CHAR_SIZE];
        text_encode(c, bytes);
        const char *at = bytes;
        const bool surrogate = c >= 0xd800 && c <= 0xdfff;
        ck_require(text_next(&at) == (surrogate ? TEXT_REPLACEMENT : c), "U+%x", c);
    }
}
END_TEST

START_TEST(malformed_bytes_are_replaced_one_by_one)
{
    const char *text = "\xc0\x9b\xe2\x82";
    for (int i = 0; i < 4; i++)
        ck_assert_uint_eq(text_next(&text), TEXT_REPLACEMENT);
    ck_assert_uint_eq(text_next(&text), 0);
}
END_TEST

START_TEST(cleaning_drops_controls_and_keeps_to_the_width)
{
    char name[32];
    text_clean(name, sizeof name, "  \x1b[1mAda\xc2\x9b\n ", 12);
    ck_assert_str_eq(name, "[1mAda");
    text_clean(name, sizeof name, "\u65e5\u672c\u8a9e", 5);
    ck_assert_str_eq(name, "\u65e5\u672c");
}
END_TEST

START_TEST(a_name_that_filled_the_limit_in_the_first_release_stays_whole)
{
    char name[32];
    text_clean(name, sizeof name, "\u26a1Lightning\u2b50\U0001f004!", 12);
    ck_assert_str_eq(name, "\u26a1Lightning\u2b50\U0001f004");
}
END_TEST

START_TEST(widths_are_the_terminals_in_any_locale)
{
    static const char *const locales[] = {"C", "C.UTF-8"};
    for (int i = 0; i < COUNT_OF(locales); i++) {
        setlocale(LC_CTYPE, locales[i]);
        ck_assert_int_eq(text_width("Zo\u00eb"), 3);
        ck_assert_int_eq(text_width("\u8eca\u26a1"), 4);
        ck_assert_int_eq(text_width("e\u0301\u0e27\u0e31"), 2);
        ck_assert_int_eq(text_char_width(0x202e), -1);
        ck_assert_int_eq(text_char_width(0x50000), 1);
    }
}
END_TEST

START_TEST(a_copy_never_ends_inside_a_character)
{
    char cut[4];
    text_copy(cut, sizeof cut, "ab\u00e9");
    ck_assert_str_eq(cut, "ab");
}
END_TEST

static int closest(const char *word)
{
    static const char *const names[] = {"laps", "runoff", "obstacle", "row"};
    return text_closest(word, names, COUNT_OF(names));
}

START_TEST(a_typo_or_two_is_forgiven)
{
    ck_assert_int_eq(closest("lap"), 0);
    ck_assert_int_eq(closest("lpas"), 0);
    ck_assert_int_eq(closest("RUN_OFF"), 1);
    ck_assert_int_eq(closest("obsticals"), -1);
    ck_assert_int_eq(closest("obsticles"), 2);
    ck_assert_int_eq(closest("rows"), 3);
}

START_TEST(a_different_word_gets_no_guess)
{
    ck_assert_int_eq(closest("colour"), -1);
    ck_assert_int_eq(closest(""), -1);
    ck_assert_int_eq(closest("a word far longer than any name that anybody would try to type"), -1);
}

int main(void)
{
    return SUITE_RUN(a_name_that_filled_the_limit_in_the_first_release_stays_whole,
                     every_character_reads_back, malformed_bytes_are_replaced_one_by_one,
                     cleaning_drops_controls_and_keeps_to_the_width,
                     widths_are_the_terminals_in_any_locale, a_copy_never_ends_inside_a_character,
                     a_typo_or_two_is_forgiven, a_different_word_gets_no_guess);
}
