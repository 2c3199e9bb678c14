#include "driftty/export/track_export.h"

#include "support/suite.h"
#include "support/track_check.h"

#define TILES "[tiles]\nrow = \"/->--\\\"\nrow = \"|  /-/\"\nrow = \"\\--/\"\n"

START_TEST(tiles_are_drawn_with_unbroken_walls)
{
    struct track track;
    struct grid grid = {0};
    struct buffer text = {0};
    track_check_load(&track, TILES);
    ck_assert(floor_plan_draw(&grid, &track));
    grid_to_text(&grid, &text);
    ck_assert_str_eq(text.data, ".-----------------------.\n"
                                "|     >   #   >   >     |\n"
                                "|   .-------+--------   |\n"
                                "| ^ |       |     <     |\n"
                                "|   '-------'   .-------'\n"
                                "|     <   <     |\n"
                                "'---------------'\n");
    buffer_free(&text);
    grid_free(&grid);
    track_free(&track);
}

START_TEST(a_track_with_more_than_tiles_is_declined)
{
    struct track track;
    struct grid grid = {0};
    track_check_load(&track, TILES "[wall w]\npoint = 130 10\npoint = 140 10\n");
    ck_assert(!floor_plan_draw(&grid, &track));
    track_free(&track);
}

int main(void)
{
    return SUITE_RUN(tiles_are_drawn_with_unbroken_walls, a_track_with_more_than_tiles_is_declined);
}
