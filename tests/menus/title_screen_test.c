#include "driftty/menus/title_screen.h"

#include <string.h>

#include "support/headless.h"
#include "support/suite.h"

static struct headless game;

static bool wants_frames_after(double seconds)
{
    headless_draw(&game);
    app_update(game.app, game.app->now + seconds);
    return game.app->stale;
}

START_TEST(the_demo_stands_still_after_a_minute_and_under_other_screens)
{
    headless_start(&game, false);
    title_screen_open(game.app);
    ck_assert(wants_frames_after(59));
    ck_assert(!wants_frames_after(2));
    headless_type(&game, "j");
    ck_assert(wants_frames_after(1));
    headless_type(&game, "\r");
    ck_assert(!wants_frames_after(1));
    headless_stop(&game);
}
END_TEST

START_TEST(the_demo_stands_still_on_a_slow_link)
{
    headless_start(&game, false);
    title_screen_open(game.app);
    game.terminal.slow = true;
    ck_assert(!wants_frames_after(1));
    game.terminal.slow = false;
    ck_assert(!wants_frames_after(1));
    headless_stop(&game);
}
END_TEST

/* It looks below the logo. */
static bool demo_is_in_blocks(void)
{
    headless_draw(&game);
    for (int y = game.grid.height / 3; y < game.grid.height; y++)
        for (int x = 0; x < game.grid.width; x++)
            if (grid_at(&game.grid, x, y)->glyph > '~')
                return true;
    return false;
}

START_TEST(the_demo_has_the_best_picture_until_one_is_chosen)
{
    headless_start(&game, false);
    title_screen_open(game.app);
    ck_assert(!demo_is_in_blocks());
    headless_unchoose_picture(&game);
    ck_assert(demo_is_in_blocks());
    game.terminal.utf8 = false;
    ck_assert(!demo_is_in_blocks());
    game.terminal.utf8 = true;
    headless_type(&game, "v");
    ck_assert(!demo_is_in_blocks());
    ck_assert_int_eq(game.app->config.settings.view.kind, VIEW_CHASE);
    headless_stop(&game);
}
END_TEST

START_TEST(the_whole_menu_shows_in_the_smallest_window_and_more_leads_back)
{
    headless_start(&game, false);
    game.terminal.width = APP_MIN_WIDTH;
    game.terminal.height = APP_MIN_HEIGHT;
    title_screen_open(game.app);
    ck_assert_contains(headless_draw(&game), "> Race");
    ck_assert_contains(headless_draw(&game), "  Quit");
    headless_click(&game, "More", 0);
    ck_assert_contains(headless_draw(&game), "> Garage");
    headless_type(&game, "q");
    ck_assert_contains(headless_draw(&game), "> More");
    headless_click(&game, "Records", 0);
    ck_assert_contains(headless_draw(&game), "No records yet");
    headless_stop(&game);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_whole_menu_shows_in_the_smallest_window_and_more_leads_back,
                     the_demo_stands_still_after_a_minute_and_under_other_screens,
                     the_demo_has_the_best_picture_until_one_is_chosen,
                     the_demo_stands_still_on_a_slow_link);
}
