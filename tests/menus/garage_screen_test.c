#include "menus/screens.h"

#include "driftty/menus/title_screen.h"
#include "driftty/screens/race_screen.h"
#include "driftty/store/replay_file.h"
#include "support/headless.h"
#include "support/suite.h"
#include "support/text_file.h"

static struct headless game;

static int bar_length(const char *label)
{
    const char *row = strstr(headless_draw(&game), label);
    ck_assert_ptr_nonnull(row);
    return (int)strspn(row + strcspn(row, "#\n"), "#");
}

START_TEST(the_choice_is_saved_and_raced)
{
    headless_start(&game, false);
    title_screen_open(game.app);
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "< Drifter >");
    headless_type(&game, "\033");
    headless_click(&game, "More", 0);
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "Your car");
    headless_type(&game, "l\033\rll");
    ck_assert_ptr_null(strstr(headless_draw(&game), "Your car"));
    headless_type(&game, "\r");
    ck_assert_contains(text_file_read(".config/driftty/config.ini"), "car = muscle");
    headless_type(&game, "q");
    headless_click(&game, "Race", 0);
    ck_assert_contains(headless_draw(&game), "< Muscle >");
    headless_stop(&game);
}

START_TEST(each_car_is_described_whole_and_a_faster_one_has_no_shorter_bar)
{
    headless_start(&game, false);
    game.terminal.width = APP_MIN_WIDTH;
    game.terminal.height = APP_MIN_HEIGHT;
    garage_screen_open(game.app);
    int bars[CAR_MODELS];
    for (int car = 0; car < CAR_MODELS; car++) {
        headless_type(&game, car ? "l" : "h");
        ck_assert_contains(headless_draw(&game), car_models[car].about);
        ck_assert_int_eq(bar_length("Boost ") > 0, car_models[car].traits.has_boost);
        bars[car] = bar_length("Top speed");
        for (int other = 0; other < car; other++)
            ck_assert((bars[car] - bars[other]) * (car_models[car].top - car_models[other].top) >=
                      0);
    }
    ck_assert_int_gt(bars[CAR_MUSCLE], bars[CAR_GRIPPER]);
    headless_stop(&game);
}

static void write_career(const char *lines)
{
    struct buffer text = {0};
    buffer_printf(&text, "[career]\nformat = 2\n%s[end]\n", lines);
    text_file_write(home_storage()->career.text, text.data);
    buffer_free(&text);
}

START_TEST(only_an_earned_paint_and_number_can_be_chosen_and_they_reach_the_replay)
{
    write_career("[rookie]\ntrophy = silver\noval = bronze\n");
    headless_start(&game, false);
    game.terminal.width = APP_MIN_WIDTH;
    game.terminal.height = APP_MIN_HEIGHT;
    title_screen_open(game.app);
    garage_screen_open(game.app);
    ck_assert_contains(headless_draw(&game),
                       "Peach paint: 3 more career medals (silver = 2, gold = 3)");
    headless_type(&game, "jll\r");
    ck_assert_contains(headless_draw(&game), "Not earned yet");
    ck_assert_int_eq(race_screen_look(&game.app->profile, game.app->career).paint, 0);
    headless_type(&game, "hjhhhhl");
    ck_assert_contains(headless_draw(&game), "< 97 >");
    ck_assert_contains(strstr(headless_draw(&game), "97") + 2, "97");
    ck_assert_contains(headless_draw(&game), "earns number 96");
    headless_type(&game, "\r");
    headless_stop(&game);

    headless_start(&game, false);
    const struct race_setup setup = race_setup_make_for_menu(&game.app->config.settings, 1);
    ck_assert(race_screen_open(game.app, &setup));
    for (int frame = 0; frame < 40; frame++)
        app_update(game.app, game.app->now + 0.1);
    headless_stop(&game);
    struct replay replay;
    ck_assert(
        replay_file_load(&replay, replay_folder_path(home_storage(), "last.replay").text, NULL));
    ck_assert(replay.plan.rules.looks[0].paint == 1 && replay.plan.rules.looks[0].number == 97);
    replay_free(&replay);
}

START_TEST(a_look_that_was_not_earned_is_not_shown)
{
    write_career("look = 1 9 1\n[rookie]\ntrophy = gold\n");
    headless_start(&game, false);
    const struct car_look look = race_screen_look(&game.app->profile, game.app->career);
    ck_assert(look.paint == 0 && look.number == 0);
    headless_stop(&game);
}

START_TEST(the_turntable_comes_to_rest)
{
    headless_start(&game, false);
    garage_screen_open(game.app);
    for (int minutes = 0; minutes < 2; minutes++) {
        headless_draw(&game);
        app_update(game.app, game.app->now + 1 + 60 * minutes);
        ck_assert_int_eq(game.app->stale, minutes == 0);
    }
    headless_stop(&game);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_choice_is_saved_and_raced,
                     each_car_is_described_whole_and_a_faster_one_has_no_shorter_bar,
                     the_turntable_comes_to_rest,
                     only_an_earned_paint_and_number_can_be_chosen_and_they_reach_the_replay,
                     a_look_that_was_not_earned_is_not_shown);
}
