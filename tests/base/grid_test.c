#include "driftty/base/grid.h"

#include "support/suite.h"

START_TEST(a_window_clips_text_and_never_splits_a_wide_character)
{
    struct grid grid = {0};
    grid_resize(&grid, 8, 2);
    const struct grid window = grid_window(&grid, (struct rect){2, 0, 4, 5});
    grid_text(&window, -1, 0, (struct pen){0}, "ab\033cdefg");
    grid_text(&window, 1, 1, (struct pen){0}, "\u65e5\u672c");
    struct buffer text = {0};
    grid_to_text(&grid, &text);
    ck_assert_str_eq(text.data, "  bcde\n   \u65e5\n");
    buffer_free(&text);
    grid_free(&grid);
}
END_TEST

static void expect_row(int x, const char *drawn, int end, const char *shown)
{
    struct grid grid = {0};
    grid_resize(&grid, 8, 1);
    ck_assert_int_eq(grid_text(&grid, x, 0, (struct pen){0}, drawn), end);
    struct buffer text = {0};
    grid_to_text(&grid, &text);
    text.data[text.size - 1] = '\0';
    ck_assert_str_eq(text.data, shown);
    buffer_free(&text);
    grid_free(&grid);
}

START_TEST(a_cell_holds_a_character_with_its_combining_marks)
{
    static const struct {
        const char *text;
        int width;
    } names[] = {{"สวัสดีครับ", 7},    {"น้ำที่", 3},           {"नमस्ते", 4},
                 {"Jose\u0301", 4}, {"\u304b\u3099!", 3}, {"\U0001e922\u0301\U0001e944", 1}};
    for (int i = 0; i < COUNT_OF(names); i++)
        expect_row(0, names[i].text, names[i].width, names[i].text);
}
END_TEST

START_TEST(marks_with_no_cell_to_hold_them_are_dropped)
{
    expect_row(0, "\u0301a", 1, "a");
    expect_row(-1, "e\u0301a", 1, "a");
    expect_row(7, "ae\u0301", 9, "       a");
    expect_row(0, "e\u0301\u0302\u0303", 1, "e\u0301\u0302");
    expect_row(0, "\u2764\ufe0f", 1, "\u2764");
}
END_TEST

START_TEST(a_pen_can_keep_the_background)
{
    struct grid grid = {0};
    grid_resize(&grid, 1, 1);
    grid_clear(&grid, (struct pen){1, 22, 0});
    grid_put(&grid, 0, 0, '#', (struct pen){9, 0, PEN_OVER});
    ck_assert_int_eq(grid_at(&grid, 0, 0)->pen.bg, 22);
    ck_assert_int_eq(grid_at(&grid, 0, 0)->pen.flags, 0);
    grid_free(&grid);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_window_clips_text_and_never_splits_a_wide_character,
                     a_cell_holds_a_character_with_its_combining_marks,
                     marks_with_no_cell_to_hold_them_are_dropped, a_pen_can_keep_the_background);
}
