#include "driftty/store/json.h"

#include "support/suite.h"

START_TEST(text_stays_text)
{
    struct buffer out = {0};
    json_string(&out, "", "a\"b\\c\n\x1b\x7f\u00e9\xff");
    json_string(&out, ",", NULL);
    ck_assert_str_eq(out.data, "\"a\\\"b\\\\c\\n\\u001b\\u007f\u00e9\ufffd\",null");
    buffer_free(&out);
}

START_TEST(whole_numbers_keep_every_digit)
{
    struct buffer out = {0};
    json_int(&out, "", 0);
    json_int(&out, ",", -100);
    json_int(&out, ",", INT64_MIN);
    json_seed(&out, ",", UINT64_MAX);
    json_bool(&out, ",", false);
    ck_assert_str_eq(out.data, "0,-100,-9223372036854775808,\"18446744073709551615\",false");
    buffer_free(&out);
}

START_TEST(reals_are_short_and_always_valid)
{
    static const double values[] = {0, -0.004, 0.05, -1.5, 9.996, 120, 61.204, 1e20, NAN, INFINITY};
    struct buffer out = {0};
    for (int i = 0; i < COUNT_OF(values); i++)
        json_rounded(&out, " ", values[i], 2);
    json_real(&out, " ", 0.7);
    ck_assert_str_eq(out.data, " 0 0 0.05 -1.5 10 120 61.2 1e+20 null null 0.7");
    buffer_free(&out);
}

int main(void)
{
    return SUITE_RUN(text_stays_text, whole_numbers_keep_every_digit,
                     reals_are_short_and_always_valid);
}
