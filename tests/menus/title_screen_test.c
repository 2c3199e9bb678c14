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

START_TEST(every_mode_is_offered_with_the_whole_of_its_goal)
{
    headless_start(&game, false);
    game.terminal.width = APP_MIN_WIDTH;
    title_screen_open(game.app);
    for (int mode = 0; mode < MODES; mode++) {
        ck_assert_ptr_nonnull(modes[mode].label);
        headless_go_to(&game, modes[mode].label);
        ck_assert_contains(headless_draw(&game), modes[mode].goal);
    }
    headless_stop(&game);
}
END_TEST

START_TEST(the_demo_shows_both_views_and_names_the_key_that_keeps_the_other)
{
    const char *offer = "B: race in this view";
    headless_start(&game, false);
    title_screen_open(game.app);
    app_update(game.app, game.app->now);
    ck_assert_contains(headless_draw(&game), offer);
    app_update(game.app, game.app->now + 8);
    ck_assert_ptr_null(strstr(headless_draw(&game), offer));
    headless_type(&game, "b");
    ck_assert_ptr_null(strstr(headless_draw(&game), offer));
    headless_stop(&game);

    headless_start(&game, false);
    ck_assert_int_eq(game.app->config.settings.view.kind, VIEW_CHASE);
    headless_stop(&game);
}
END_TEST

START_TEST(the_whole_menu_shows_in_the_smallest_window_and_the_cursor_crosses_it)
{
    headless_start(&game, false);
    game.terminal.width = APP_MIN_WIDTH;
    game.terminal.height = APP_MIN_HEIGHT;
    title_screen_open(game.app);
    ck_assert_contains(headless_draw(&game), "  Two players");
    headless_type(&game, "l");
    ck_assert_contains(headless_draw(&game), "> Garage");
    ck_assert_ptr_null(strstr(headless_draw(&game), "> Race"));
    headless_type(&game, "hk");
    ck_assert_contains(headless_draw(&game), "> Quit");
    headless_type(&game, "j");
    headless_click(&game, "Records", 0);
    ck_assert_contains(headless_draw(&game), "No records yet");
    headless_stop(&game);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_whole_menu_shows_in_the_smallest_window_and_the_cursor_crosses_it,
                     every_mode_is_offered_with_the_whole_of_its_goal,
                     the_demo_stands_still_after_a_minute_and_under_other_screens,
                     the_demo_shows_both_views_and_names_the_key_that_keeps_the_other,
                     the_demo_stands_still_on_a_slow_link);
}
