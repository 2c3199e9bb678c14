#include "driftty/store/track_file.h"
#include "driftty/track/track.h"
#include "support/suite.h"
#include "support/track_check.h"

/* The first row is on line 2. */
#define PICTURE(a, b, c) "[tiles]\nrow = \"" a "\"\nrow = \"" b "\"\nrow = \"" c "\"\n"

START_TEST(a_picture_is_followed_from_its_finish)
{
    struct track track;
    track_check_load(&track, PICTURE("/->--\\", "|  /-/", "\\--/"));
    ck_assert_int_eq(track.tile_count, 14);
    ck_assert_double_eq(track.waypoints[0].at.x, 75);
    ck_assert_double_eq(track.waypoints[1].at.x, 105);
    ck_assert(!track.waypoints[2].corner && track.waypoints[3].corner);
    /* Eight straights, and six quarter circles of radius 15 m. */
    ck_assert_double_eq_tol(track.length, 8 * 30 + 6 * 23.562, 0.2);
    ck_assert_pstr_eq(track_check_road(&track), NULL);
    track_free(&track);
}

START_TEST(the_finish_gives_the_direction)
{
    static const struct {
        const char *text;
        vec2 way;
    } cases[] = {
        {PICTURE("/<\\", "| |", "\\-/"), {-1, 0}},
        {PICTURE("/-\\", "v |", "\\-/"), {0, 1}},
        {PICTURE("/-\\", "^ |", "\\-/"), {0, -1}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct track track;
        track_check_load(&track, cases[i].text);
        ck_assert_double_eq_tol(vec_dot(track.gates[0].forward, cases[i].way), 1, 1e-9);
        ck_assert_pstr_eq(track_check_road(&track), NULL);
        track_free(&track);
    }
}

START_TEST(faults_name_the_line_row_and_column)
{
    track_check_refused(PICTURE("/>\\", "| |", "\\ /"),
                        "t.track:4: the road does not close: it heads west from row 3, column 3");
    track_check_refused(PICTURE("/>\\", "| -", "\\-/"),
                        ":3: the road does not close: heading south, it cannot enter the - at row "
                        "2, column 3");
    track_check_refused(PICTURE("/-\\", "| |", "\\-/"), ":1: there is no finish");
    track_check_refused(PICTURE("/>\\", "| |", "\\</"),
                        ":4: there is a second finish at row 3, column 2");
    track_check_refused(PICTURE("/>\\", "| | -", "\\-/"), ":3: the tile at row 2, column 5 is not");
    track_check_refused(PICTURE("/>\\", "\\-\\\\", "  \\/"),
                        ":3: the road crosses itself at row 2");
    track_check_refused("[tiles]\n", ":1: there is no finish");
}

START_TEST(rows_and_columns_count_from_the_picture_wherever_it_lies)
{
    track_check_refused(PICTURE("", "  >", "") "origin = -7 40\n", "from row 2, column 3");
}

START_TEST(a_fault_is_placed_on_its_tile)
{
    const char *text = PICTURE("/>\\", "| -", "\\-/");
    struct track_source source;
    struct track track;
    struct track_faults faults = {0};
    ck_assert(track_file_parse("t", text, strlen(text), &source, NULL, NULL));
    ck_assert(!track_build(&track, &source, &faults));
    ck_assert_double_eq(faults.list[0].at.x, 75);
    ck_assert_double_eq(faults.list[0].at.y, 45);
    source_free(&source);
}

int main(void)
{
    return SUITE_RUN(a_picture_is_followed_from_its_finish, the_finish_gives_the_direction,
                     faults_name_the_line_row_and_column,
                     rows_and_columns_count_from_the_picture_wherever_it_lies,
                     a_fault_is_placed_on_its_tile);
}
