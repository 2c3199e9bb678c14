#include "driftty/base/spelling.h"

#include "support/suite.h"

static int closest(const char *word)
{
    static const char *const names[] = {"laps", "runoff", "obstacle", "row"};
    return spelling_closest(word, names, COUNT_OF(names));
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
    return SUITE_RUN(a_typo_or_two_is_forgiven, a_different_word_gets_no_guess);
}
