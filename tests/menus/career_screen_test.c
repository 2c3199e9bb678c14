#include "menus/screens.h"

#include <string.h>

#include "driftty/os/file.h"
#include "driftty/screens/driving_screen.h"
#include "support/headless.h"
#include "support/model_contest.h"
#include "support/suite.h"
#include "support/text_file.h"

static struct headless game;

static void open_game(bool kiosk, void (*open)(struct app *app))
{
    headless_start(&game, kiosk);
    open(game.app);
}

static struct path stored(void)
{
    return paths_user(PATH_DATA, "progress.career");
}

START_TEST(enter_starts_the_first_lesson_which_coaches_in_the_players_keys)
{
    open_game(false, career_screen_open);
    ck_assert_contains(headless_draw(&game), "Next: Lesson 1, Timing");
    headless_type(&game, "\r");
    app_update(game.app, game.app->now);
    ck_assert_contains(headless_draw(&game), "Press Up to go");
    headless_type(&game, "p");
    headless_go_to(&game, "Skip this lesson");
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "From 140 km/h");
    ck_assert_contains(text_file_read(stored().text), "timing = skipped");
    headless_stop(&game);
}

START_TEST(a_stored_cup_is_resumed_and_leaving_a_race_loses_nothing)
{
    text_file_write(stored().text,
                    text_file_read(TEST_SOURCE_DIR "/tests/fixtures/format1.career"));
    open_game(false, career_screen_open);
    ck_assert_contains(headless_draw(&game), "You are 1st with 27 points");
    headless_type(&game, "\rp");
    ck_assert_contains(headless_draw(&game), "cup 3/5, Ice Lake");
    headless_type(&game, "q");
    ck_assert_contains(headless_draw(&game), "Race 3 of 5: Ice Lake, in the Rally");
    headless_stop(&game);
}

START_TEST(a_cups_race_is_stored_by_the_time_that_its_results_show)
{
    open_game(false, career_screen_open);
    headless_type(&game, "x\r");
    for (int tap = 0; !strstr(headless_draw(&game), "Standings"); tap++) {
        ck_assert_int_lt(tap, 1000);
        headless_send(&game, (struct key_event){.code = tap % 2 ? 'd' : 'w', .action = KEY_PRESS});
        app_update(game.app, game.app->now + 0.35);
    }
    ck_assert_contains(text_file_read(stored().text), "standings = 1 drifter  ");
    headless_type(&game, "\r\r");
    ck_assert_contains(headless_draw(&game), "Race 2 of 5: Meadow");
    headless_stop(&game);
}

static void open_stored(const char *text)
{
    text_file_write(stored().text, text);
    open_game(false, career_screen_open);
}

/* The modelled player drives the race that is on the screen. */
static void drive_to_the_results(void)
{
    struct driving_screen *race = game.app->screens[game.app->screen_count - 1].state;
    model_contest_drive(CONTEST_HOLDS, &race->live.session);
    headless_type(&game, "p");
    ck_assert_contains(headless_draw(&game), "/ Results");
}

START_TEST(a_contest_shows_its_targets_and_its_medal_is_kept)
{
    open_stored("[career]\nformat = 2\n[rookie]\ntrophy = gold\ndrift = bronze\n[end]\n");
    headless_type(&game, "x");
    ck_assert_contains(headless_draw(&game), "Next: Pursuit, Pinball");
    ck_assert_contains(headless_draw(&game), "silver 3 waves");
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "BRONZE 2 waves");
    /* A seed that the player is known to win on. */
    struct driving_screen *race = game.app->screens[game.app->screen_count - 1].state;
    const struct race_setup setup = contest_setup(&contests[1], 1);
    live_race_start(&race->live, &setup, NULL, game.app->now);
    race_session_record(&race->live.session);
    drive_to_the_results();
    ck_assert_contains(headless_draw(&game), "Gold medal!    Waves cleared: 5");
    ck_assert_contains(headless_draw(&game), "Earned: Peach paint in the garage");
    ck_assert_contains(text_file_read(stored().text), "pursuit = gold");
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "Next: Touring Cup");
    headless_click(&game, "Ice lap", 0);
    ck_assert_contains(headless_draw(&game), "in the Rally");
    headless_stop(&game);
}

START_TEST(winning_the_last_cup_shows_the_ending_which_can_be_seen_again)
{
    open_stored("[career]\nformat = 2\n[pro]\ntrophy = gold\n[hills]\nstandings = 4 drifter"
                "  15 1 1 1 1 1  15 1 1 1 1 1  15 1 1 1 1 1  15 1 1 1 1 1\n[end]\n");
    headless_type(&game, "e\r");
    drive_to_the_results();
    ck_assert_contains(headless_draw(&game), "Earned: gold trophy, ");
    ck_assert_contains(headless_draw(&game), " lap medal");
    ck_assert_contains(headless_draw(&game), "C table");
    headless_type(&game, "\r");
    ck_assert_ptr_null(strstr(headless_draw(&game), "C table"));
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "C H A M P I O N");
    app_update(game.app, game.app->now + 10);
    ck_assert_contains(headless_draw(&game), "Vixen: \"");
    ck_assert_contains(headless_draw(&game), "Ogre is still the one to beat");
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "E ending");
    headless_type(&game, "e");
    ck_assert_contains(headless_draw(&game), "C H A M P I O N");
    headless_stop(&game);
}

START_TEST(a_contest_that_is_restarted_has_a_new_seed)
{
    open_stored("[career]\nformat = 2\n[rookie]\ntrophy = gold\n[end]\n");
    headless_type(&game, "x\r");
    const struct driving_screen *race = game.app->screens[game.app->screen_count - 1].state;
    const uint64_t seed = race->live.session.race->plan.rules.seed;
    headless_type(&game, "pr");
    ck_assert_uint_ne(race->live.session.race->plan.rules.seed, seed);
    headless_stop(&game);
}

START_TEST(a_tie_for_the_lead_of_a_cup_is_called_one)
{
    open_stored("[career]\nformat = 2\n[rookie]\nstandings = 2 drifter"
                "  15 12 1 1 1 1  12 15 1 1 1 1\n[end]\n");
    ck_assert_contains(headless_draw(&game), "27 points, in a tie");
    headless_stop(&game);
}

START_TEST(a_narrow_window_scrolls_to_the_fifth_cup)
{
    open_game(false, career_screen_open);
    game.terminal.width = APP_MIN_WIDTH;
    ck_assert_contains(headless_draw(&game), "Handbrake");
    headless_press(&game, CODE_LEFT);
    headless_click(&game, "Corkscrew", 0);
    ck_assert_contains(headless_draw(&game), "Corkscrew, time trial");
    headless_stop(&game);
}

START_TEST(a_kiosk_keeps_the_career_for_the_visit_alone)
{
    open_game(true, career_screen_open);
    headless_type(&game, "x");
    career_screen_open(game.app);
    ck_assert_contains(headless_draw(&game), "Next: Rookie Cup");
    ck_assert(!file_exists(stored().text));
    headless_stop(&game);
}

START_TEST(the_daily_ignores_the_settings_and_the_autopilot_begins_no_streak)
{
    open_game(false, daily_screen_open);
    game.app->config.settings.game.laps = 1;
    game.app->config.settings.game.autopilot = true;
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "1/3");
    while (!strstr(headless_draw(&game), "Continue"))
        for (int i = 0; i < 10; i++)
            app_update(game.app, game.app->now + 0.5);
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "Finish to start a streak");
    ck_assert_uint_eq(game.app->exit_text.size, 0);
    headless_stop(&game);
}

int main(void)
{
    return SUITE_RUN(a_contest_that_is_restarted_has_a_new_seed,
                     a_tie_for_the_lead_of_a_cup_is_called_one,
                     a_contest_shows_its_targets_and_its_medal_is_kept,
                     winning_the_last_cup_shows_the_ending_which_can_be_seen_again,
                     a_narrow_window_scrolls_to_the_fifth_cup,
                     enter_starts_the_first_lesson_which_coaches_in_the_players_keys,
                     a_stored_cup_is_resumed_and_leaving_a_race_loses_nothing,
                     a_cups_race_is_stored_by_the_time_that_its_results_show,
                     a_kiosk_keeps_the_career_for_the_visit_alone,
                     the_daily_ignores_the_settings_and_the_autopilot_begins_no_streak);
}
