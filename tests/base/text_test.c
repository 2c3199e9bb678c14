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

START_TEST(names_that_differ_in_case_blanks_or_invisible_characters_are_the_same)
{
    static const char *const same[][2] = {
        {"Äö", "äÖ"},
        {"Жук", "жУК"},
        {"ΟΔΟΣ", "οδος"},
        {"Straße", "STRASSE"},
        {"Ann Lee", "ann\u00a0lee"},
        {"Ann Lee", "\u3000Ann \ufe0f\u2009Lee\u2800"},
        {"Ann", "A\u034fn\u200bn\u3164"},
        {"\u2764", "\u2764\ufe0f"},
    };
    static const char *const different[][2] = {
        {"Ann", "Änn"}, {"Ann Lee", "AnnLee"}, {"Ann", "Anna"}, {"猫", "犬"}, {"a\u0301", "a"}};
    for (int i = 0; i < COUNT_OF(same); i++)
        ck_assert_msg(text_same_name(same[i][0], same[i][1]), "%s is two names", same[i][0]);
    for (int i = 0; i < COUNT_OF(different); i++)
        ck_assert_msg(!text_same_name(different[i][0], different[i][1]), "pair %d is one", i);
}
END_TEST

START_TEST(a_name_keeps_all_that_shows_and_is_empty_if_nothing_does)
{
    static const char *const names[][2] = {
        {"\u3164", ""},
        {"\u115f\u1160\uffa0\u2800\u00a0\ufe0f\u0301", ""},
        {"\u2003Ann\u00a0Lee\u3164\ufe0f", "Ann Lee"},
        {"A  \u2764\ufe0f", "A  \u2764\ufe0f"},
        {"Äö 猫", "Äö 猫"},
    };
    for (int i = 0; i < COUNT_OF(names); i++) {
        char name[64];
        text_clean_name(name, sizeof name, names[i][0], 12);
        ck_assert_str_eq(name, names[i][1]);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_name_that_filled_the_limit_in_the_first_release_stays_whole,
                     every_character_reads_back, malformed_bytes_are_replaced_one_by_one,
                     cleaning_drops_controls_and_keeps_to_the_width,
                     widths_are_the_terminals_in_any_locale, a_copy_never_ends_inside_a_character,
                     a_typo_or_two_is_forgiven, a_different_word_gets_no_guess,
                     names_that_differ_in_case_blanks_or_invisible_characters_are_the_same,
                     a_name_keeps_all_that_shows_and_is_empty_if_nothing_does);
}
