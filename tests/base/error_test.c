#include "driftty/base/error.h"

#include "support/suite.h"

START_TEST(an_error_names_its_line_and_holds_no_escape)
{
    struct error error;
    ck_assert(!error_at(&error, "a\nb.track", 7, "no such key '%s'", "\x1b[2J"));
    ck_assert_str_eq(error.text, "a?b.track:7: no such key '?[2J'");
    error_set(&error, "--track: %s", error.text);
    ck_assert_str_eq(error.text, "--track: a?b.track:7: no such key '?[2J'");
}
END_TEST

START_TEST(a_long_path_leaves_room_for_the_cause)
{
    char path[3000] = {0};
    memset(path, 'x', sizeof path - 1);
    struct error error;
    error_at(&error, path, 2, "too narrow");
    ck_assert_contains(error.text, "xx:2: too narrow");
}
END_TEST

int main(void)
{
    return SUITE_RUN(an_error_names_its_line_and_holds_no_escape,
                     a_long_path_leaves_room_for_the_cause);
}
