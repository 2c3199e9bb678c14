#include "driftty/base/number.h"

#include "driftty/base/rng.h"
#include "support/suite.h"

START_TEST(a_real_takes_a_comma_but_nothing_strange)
{
    double value = 0;
    ck_assert(number_parse_real("0,25", &value));
    static const char *const bad[] = {"", "nan", "inf", "1e999", "0x10", "1.2.3", "3 m", "-"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!number_parse_real(bad[i], &value), "took '%s'", bad[i]);
    ck_assert_double_eq(value, 0.25);
}
END_TEST

START_TEST(an_int_must_fit)
{
    int value = 0;
    ck_assert(number_parse_int("-12", &value));
    ck_assert(!number_parse_int("4294967299", &value));
    ck_assert(!number_parse_int("3.0", &value));
    ck_assert_int_eq(value, -12);
}
END_TEST

START_TEST(a_seed_is_its_number_or_the_hash_of_its_word)
{
    ck_assert_uint_eq(number_parse_seed("18446744073709551615"), UINT64_MAX);
    ck_assert_uint_eq(number_parse_seed("foobar"), UINT64_C(0x85944171f73967e8));
    ck_assert_uint_ne(number_parse_seed("18446744073709551616"), UINT64_MAX);
    ck_assert_uint_ne(number_parse_seed("-1"), UINT64_MAX);
}
END_TEST

START_TEST(a_printed_real_reads_back_exactly)
{
    ck_assert_str_eq(number_real(0.7).text, "0.7");
    struct rng rng = rng_make(1, 0);
    for (int i = 0; i < 2000; i++) {
        const double value = rng_between(&rng, -1000, 1000);
        double back = 0;
        ck_require(number_parse_real(number_real(value).text, &back) && back == value, "%a", value);
    }
}
END_TEST

START_TEST(times_scores_and_places_read_as_people_write_them)
{
    ck_assert_str_eq(number_time(17.854).text, "17.85");
    ck_assert_str_eq(number_time(59.999).text, "1:00.00");
    ck_assert_str_eq(number_grouped(-123456).text, "-123,456");
    ck_assert_str_eq(number_grouped(1204).text, "1,204");
    ck_assert_str_eq(number_ordinal(2).text, "2nd");
    ck_assert_str_eq(number_ordinal(12).text, "12th");
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_real_takes_a_comma_but_nothing_strange, an_int_must_fit,
                     a_seed_is_its_number_or_the_hash_of_its_word,
                     a_printed_real_reads_back_exactly,
                     times_scores_and_places_read_as_people_write_them);
}
