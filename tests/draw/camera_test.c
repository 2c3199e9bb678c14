#include "driftty/draw/camera.h"

#include "driftty/base/rng.h"
#include "support/suite.h"

START_TEST(a_cell_holds_its_own_middle)
{
    struct rng rng = rng_make(1, 0);
    for (int i = 0; i < 500; i++) {
        const double scale = rng_between(&rng, 0.2, 9);
        struct camera camera = camera_centred(vec(-300 + i, 200 - i), scale, 60, 22);
        camera.half_row_down = i % 2;
        const struct cell_index cell = {i % 70 - 5, i % 31 - 5};
        const struct cell_index back = camera_cell(&camera, camera_point(&camera, cell.x, cell.y));
        const struct cell_index pixel =
            camera_pixel(&camera, camera_pixel_point(&camera, cell.x, cell.y));
        ck_require(back.x == cell.x && back.y == cell.y, "cell, case %d", i);
        ck_require(pixel.x == cell.x && pixel.y == cell.y, "pixel, case %d", i);
    }
}
END_TEST

START_TEST(a_row_covers_twice_the_ground_of_a_column)
{
    const struct camera camera = camera_centred(vec(0, 0), 2, 40, 20);
    const vec2 at = camera_project(&camera, vec(20, 20));
    ck_assert_double_eq(at.x, 30);
    ck_assert_double_eq(at.y, 15);
}
END_TEST

START_TEST(a_fitted_box_is_all_in_sight)
{
    for (int i = 0; i < 300; i++) {
        const struct box box = {{i * 1.7 - 200, i * -0.9}, {i * 2.3 - 190, 40 + i * 0.31}};
        const struct camera camera = camera_fitted(box, 4 + i % 50, 3 + i % 17);
        const struct box sight = camera_bounds(&camera);
        ck_require(box_contains(sight, box.min) && box_contains(sight, box.max), "case %d", i);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_cell_holds_its_own_middle, a_row_covers_twice_the_ground_of_a_column,
                     a_fitted_box_is_all_in_sight);
}
