#include "driftty/draw/pixel.h"

#include "support/suite.h"

START_TEST(each_half_of_a_cell_keeps_its_own_colour)
{
    struct grid grid = {0};
    grid_resize(&grid, 1, 1);
    for (int upper = 0; upper < 256; upper += 5) {
        for (int lower = 0; lower < 256; lower += 3) {
            pixel_put(&grid, 0, 0, (uint8_t)upper);
            pixel_put(&grid, 0, 1, (uint8_t)lower);
            pixel_put(&grid, 0, -1, 1);
            pixel_put(&grid, 0, 2, 1);
            ck_require(pixel_get(&grid, 0, 0) == upper && pixel_get(&grid, 0, 1) == lower,
                       "%d over %d", upper, lower);
        }
    }
    grid_free(&grid);
}
END_TEST

START_TEST(the_glyph_is_the_brighter_half)
{
    ck_assert_uint_eq(pixel_pair(250, 236).glyph, GLYPH_UPPER_HALF);
    ck_assert_uint_eq(pixel_pair(22, 196).glyph, GLYPH_LOWER_HALF);
    ck_assert_uint_eq(pixel_pair(22, 22).glyph, ' ');
}
END_TEST

int main(void)
{
    return SUITE_RUN(each_half_of_a_cell_keeps_its_own_colour, the_glyph_is_the_brighter_half);
}
