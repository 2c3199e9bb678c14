#include "driftty/draw/font.h"

#include "driftty/base/number.h"
#include "support/suite.h"
#include "support/view_rig.h"

static const uint8_t white[FONT_HEIGHT] = {15, 15, 15, 15, 15};

static int draw(struct grid *grid, int scale, const char *text)
{
    grid_resize(grid, 60, FONT_HEIGHT);
    grid_clear(grid, (struct pen){0});
    return font_draw(grid, (struct cell_index){0, 0}, scale, white, text);
}

START_TEST(every_character_of_a_time_or_an_ordinal_has_its_own_shape)
{
    static const char all[] = "0123456789.:stndrh";
    struct grid a = {0}, b = {0};
    for (int i = 0; all[i]; i++) {
        ck_assert_int_gt(draw(&a, 1, (char[]){all[i], '\0'}), 0);
        for (int j = 0; j < i; j++) {
            draw(&b, 1, (char[]){all[j], '\0'});
            ck_require(!view_grids_match(&a, &b), "%c looks like %c", all[i], all[j]);
        }
    }
    grid_free(&a);
    grid_free(&b);
}
END_TEST

START_TEST(at_twice_the_size_it_needs_no_half_blocks)
{
    struct grid grid = {0};
    ck_assert_int_eq(draw(&grid, 2, number_ordinal(12).text), 2 * 4 * FONT_DIGIT_PITCH);
    ck_assert_int_eq(view_count_glyphs(&grid, " "), 60L * FONT_HEIGHT);
    ck_assert_uint_eq(grid_at(&grid, 2, 0)->pen.bg, white[0]);
    grid_free(&grid);
}
END_TEST

int main(void)
{
    return SUITE_RUN(every_character_of_a_time_or_an_ordinal_has_its_own_shape,
                     at_twice_the_size_it_needs_no_half_blocks);
}
