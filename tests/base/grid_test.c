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
                     a_pen_can_keep_the_background);
}
