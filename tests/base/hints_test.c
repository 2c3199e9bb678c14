#include "driftty/base/hints.h"

#include "support/suite.h"

enum { KEY_COLOR = 1, TEXT_COLOR = 2 };

static struct grid drawn(int width, bool keep_last, const char *hints)
{
    struct grid grid = {0};
    grid_resize(&grid, width, 1);
    const struct hint_style style = {{.fg = KEY_COLOR}, {.fg = TEXT_COLOR}, keep_last};
    hints_draw(&grid, 0, width, style, hints);
    return grid;
}

static void expect_line(int width, bool keep_last, const char *expected)
{
    struct grid grid = drawn(width, keep_last, "Tab next tab  X cut  Esc back");
    struct buffer text = {0};
    grid_to_text(&grid, &text);
    ck_assert_str_eq(buffer_text(&text), expected);
    buffer_free(&text);
    grid_free(&grid);
}

START_TEST(hints_are_dropped_whole_from_the_right)
{
    expect_line(29, false, "Tab next tab  X cut  Esc back\n");
    expect_line(28, false, "Tab next tab  X cut\n");
    expect_line(11, false, "\n");
}
END_TEST

START_TEST(the_others_make_room_for_a_kept_last_hint)
{
    expect_line(80, true, "Tab next tab  X cut  Esc back\n");
    expect_line(29, true, "Tab next tab  X cut  Esc back\n");
    expect_line(28, true, "Tab next tab  Esc back\n");
    expect_line(5, true, "Esc b\n");
}
END_TEST

START_TEST(the_first_word_is_the_key_and_brackets_are_text)
{
    struct grid grid = drawn(20, true, "[/] a b  X [c]  " HINT_NO_KEY "d e");
    const char *const colors = "1112222  12222  222";
    for (int x = 0; colors[x]; x++)
        if (colors[x] != ' ')
            ck_assert_int_eq(grid_at(&grid, x, 0)->pen.fg, colors[x] - '0');
    ck_assert_uint_eq(grid_at(&grid, 11, 0)->glyph, '[');
    grid_free(&grid);
}
END_TEST

int main(void)
{
    return SUITE_RUN(hints_are_dropped_whole_from_the_right,
                     the_others_make_room_for_a_kept_last_hint,
                     the_first_word_is_the_key_and_brackets_are_text);
}
