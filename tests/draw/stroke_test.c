#include "driftty/draw/viewport.h"

#include "support/suite.h"
#include "support/view_rig.h"

static const struct pen pen = {7, 0, 0};
static const struct camera camera = {.scale = 1, .area = {0, 0, 40, 20}};

static void check_line(struct segment segment, const char *expected)
{
    struct grid grid = {0};
    struct buffer text = {0};
    grid_resize(&grid, 8, 3);
    stroke_segment(&grid, &camera, segment, STROKE_SLOPING, pen);
    grid_to_text(&grid, &text);
    ck_assert_str_eq(buffer_text(&text), expected);
    buffer_free(&text);
    grid_free(&grid);
}

START_TEST(glyphs_follow_slope_and_height)
{
    check_line((struct segment){{0, 3}, {4, 3}}, "\n----\n\n");
    check_line((struct segment){{0, 3.9}, {4, 3.9}}, "\n____\n\n");
    check_line((struct segment){{1.5, 0}, {1.5, 6}}, " |\n |\n |\n");
    check_line((struct segment){{0, 0}, {3, 6}}, "\\\n \\\n  \\\n");
    check_line((struct segment){{3, 0}, {0, 6}}, "  /\n /\n/\n");
    check_line((struct segment){{0, 0}, {4, 4}}, "'.\n  '.\n\n");
    check_line((struct segment){{0, 0}, {7, 2}}, "''--.._\n\n\n");
}
END_TEST

START_TEST(a_huge_line_is_clipped)
{
    check_line((struct segment){{-1e12, 3}, {1e12, 3}}, "\n--------\n\n");
    check_line((struct segment){{-5, -1e12}, {5, -1e12}}, "\n\n\n");
}
END_TEST

static int inked_around(const struct grid *grid, int x, int y)
{
    const struct grid near = grid_window(grid, (struct rect){x - 1, y - 1, 3, 3});
    return near.width * near.height - view_count_glyphs(&near, " ");
}

START_TEST(a_circle_is_round_and_has_no_gaps)
{
    struct grid grid = {0};
    grid_resize(&grid, 40, 20);
    for (int size = 0; size < 30; size++) {
        const double radius = 6 + size * 0.4;
        grid_clear(&grid, pen);
        stroke_circle(&grid, &camera, vec(20.3, 20.6), radius, pen);
        ck_assert_int_gt(inked_around(&grid, 20, int_floor((20.6 - radius) / 2)), 0);
        for (int y = 0; y < grid.height; y++) {
            for (int x = 0; x < grid.width; x++) {
                if (grid_at(&grid, x, y)->glyph == ' ')
                    continue;
                const double distance = vec_distance(camera_point(&camera, x, y), vec(20.3, 20.6));
                ck_require(fabs(distance - radius) < 1.6, "stray at %d,%d, radius %g", x, y,
                           radius);
                ck_require(inked_around(&grid, x, y) >= 3, "gap at %d,%d, radius %g", x, y, radius);
            }
        }
    }
    grid_free(&grid);
}
END_TEST

int main(void)
{
    return SUITE_RUN(glyphs_follow_slope_and_height, a_huge_line_is_clipped,
                     a_circle_is_round_and_has_no_gaps);
}
