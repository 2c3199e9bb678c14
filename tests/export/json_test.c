#include "driftty/export/json.h"

#include "support/suite.h"

START_TEST(text_stays_text)
{
    struct buffer out = {0};
    struct json json = {.out = &out};
    json_add_string(&json, NULL, "a\"b\\c\n\x1b\x7f\u00e9\xff");
    json_add_string(&json, NULL, NULL);
    ck_assert_str_eq(out.data, "\"a\\\"b\\\\c\\n\\u001b\\u007f\u00e9\ufffd\",null");
    buffer_free(&out);
}

START_TEST(whole_numbers_keep_every_digit)
{
    struct buffer out = {0};
    struct json json = {.out = &out};
    json_add_int(&json, NULL, 0);
    json_add_int(&json, NULL, -100);
    json_add_int(&json, NULL, INT64_MIN);
    json_add_seed(&json, NULL, UINT64_MAX);
    json_add_bool(&json, NULL, false);
    ck_assert_str_eq(out.data, "0,-100,-9223372036854775808,\"18446744073709551615\",false");
    buffer_free(&out);
}

START_TEST(reals_are_short_and_always_valid)
{
    static const double values[] = {0, -0.004, 0.05, -1.5, 9.996, 120, 61.204, 1e20, NAN, INFINITY};
    struct buffer out = {0};
    struct json json = {.out = &out};
    for (int i = 0; i < COUNT_OF(values); i++)
        json_add_rounded(&json, NULL, values[i], 2);
    json_add_real(&json, NULL, 0.7);
    ck_assert_str_eq(out.data, "0,0,0.05,-1.5,10,120,61.2,1e+20,null,null,0.7");
    buffer_free(&out);
}

START_TEST(commas_and_brackets_need_no_help)
{
    struct buffer out = {0};
    struct json json = json_start(&out);
    json_finish(&json);
    json = json_start(&out);
    json_open_array(&json, "empty");
    json_close(&json);
    json_open_array(&json, "list");
    json_add_int(&json, NULL, 1);
    json_open_object(&json, NULL);
    json_add_string(&json, "a", NULL);
    json_add_bool(&json, "b", true);
    json_finish(&json);
    ck_assert_str_eq(out.data, "{}\n{\"empty\":[],\"list\":[1,{\"a\":null,\"b\":true}]}\n");
    buffer_free(&out);
}

int main(void)
{
    return SUITE_RUN(text_stays_text, whole_numbers_keep_every_digit,
                     reals_are_short_and_always_valid, commas_and_brackets_need_no_help);
}
