#include "driftty/ui/race_screen.h"

#include "driftty/settings/meetings.h"
#include "driftty/store/records.h"
#include "driftty/store/replay_folder.h"
#include "driftty/ui/title_screen.h"
#include "support/headless.h"
#include "support/suite.h"
#include "support/text_file.h"

static struct headless game;

static void pass(double seconds)
{
    for (int i = int_round(seconds * 10); i > 0; i--)
        app_update(game.app, game.app->now + 0.1);
}

static void wait_for(const char *text)
{
    for (int i = 0; i < 200 && !strstr(headless_look(&game), text); i++)
        pass(1);
    ck_assert_contains(headless_look(&game), text);
}

/* One lap of a small ring, over the title. */
static void start(enum mode mode, int players, bool autopilot)
{
    text_file_write(".config/driftty/config.ini", "[game]\nwidth=3\nheight=3\nlaps=1\nseed=7\n");
    headless_start(&game, false);
    game.app->config.settings.game.autopilot = autopilot;
    struct meeting meeting = meetings_from(&game.app->config.settings, players);
    meeting.plan.rules.mode = mode;
    title_screen_open(game.app);
    ck_assert(race_screen_open(game.app, &meeting, NULL));
    pass(0.1);
}

/* Every bend of the ring is to the right. */
static void drive_to_the_results(void)
{
    headless_press(&game, CODE_UP);
    for (int i = 0; i < 400 && !strstr(headless_look(&game), "Results"); i++) {
        if (i >= 12)
            headless_press(&game, i % 40 ? CODE_RIGHT : 'r');
        pass(0.4);
    }
    ck_assert_contains(headless_look(&game), "Results");
}

static int count_sheets(void)
{
    const struct records records = records_default();
    struct record_book book = records_load(&records, NULL);
    const int count = book.count;
    record_book_free(&book);
    return count;
}

START_TEST(enter_enter_starts_a_race_on_the_seed_that_was_shown)
{
    headless_start(&game, false);
    title_screen_open(game.app);
    headless_type(&game, "\r");
    char seed[16] = {0};
    memcpy(seed, strstr(headless_look(&game), "seed "), strlen("seed 1234567"));
    headless_type(&game, "\r");
    pass(0.5);
    ck_assert_contains(headless_look(&game), seed);
    ck_assert_contains(headless_look(&game), "LAP 1/3");
    ck_assert_contains(headless_look(&game), "the throttle stays on");
    pass(4);
    ck_assert_contains(headless_look(&game), "Press Up to go");
    headless_stop(&game);
}
END_TEST

START_TEST(a_pause_stops_the_clock_and_a_long_gap_pauses)
{
    start(MODE_RACE, 1, true);
    pass(5);
    headless_type(&game, "p");
    char paused[80] = {0};
    memcpy(paused, headless_look(&game), 40);
    pass(30);
    headless_type(&game, "p");
    app_update(game.app, game.app->now);
    ck_assert_contains(headless_look(&game), paused);
    app_update(game.app, game.app->now + 5);
    ck_assert_contains(headless_look(&game), "Paused");
    ck_assert_contains(headless_look(&game), paused);
    headless_stop(&game);
}
END_TEST

START_TEST(a_driven_trial_sets_a_record_and_leaves_a_ghost_and_a_replay)
{
    start(MODE_TRIAL, 1, false);
    drive_to_the_results();
    ck_assert_contains(headless_look(&game), "New record: lap");
    ck_assert_contains(headless_look(&game), "gold");
    ck_assert_int_eq(count_sheets(), 1);
    headless_click(&game, "Save replay", 0);
    struct replay_list replays = replay_folder_list();
    ck_assert_int_eq(replays.count, 2);
    replay_list_free(&replays);
    headless_click(&game, "Again", 0);
    wait_for("GHOST");
    headless_stop(&game);
}
END_TEST

START_TEST(the_autopilot_sets_no_record_and_the_results_give_the_command)
{
    start(MODE_DRIFT, 2, true);
    wait_for("The autopilot drove");
    ck_assert_contains(headless_look(&game),
                       "driftty play --defaults --seed 7 --width 3 --height 3 --mode drift");
    ck_assert_contains(headless_look(&game), "--players 2");
    ck_assert_int_eq(count_sheets(), 0);
    headless_stop(&game);
}
END_TEST

START_TEST(a_cup_runs_five_races_to_a_winner)
{
    start(MODE_CUP, 1, true);
    for (int round = 1; round < 5; round++) {
        wait_for("Standings");
        headless_type(&game, "\r");
        ck_assert_contains(headless_look(&game), "STANDINGS AFTER RACE");
        headless_type(&game, "\r");
    }
    wait_for("Standings");
    ck_assert_contains(headless_look(&game), "cup 5/5");
    headless_type(&game, "\r");
    ck_assert_contains(headless_look(&game), "THE CUP GOES TO");
    headless_stop(&game);
}
END_TEST

START_TEST(a_restart_takes_up_changed_settings)
{
    start(MODE_RACE, 1, false);
    headless_type(&game, "p");
    game.app->config.settings.game.laps = 4;
    headless_type(&game, "r");
    ck_assert_contains(headless_look(&game), "LAP 1/4");
    headless_type(&game, "pq");
    ck_assert_contains(headless_look(&game), "Time trial");
    headless_stop(&game);
}
END_TEST

int main(void)
{
    return SUITE_RUN(enter_enter_starts_a_race_on_the_seed_that_was_shown,
                     a_pause_stops_the_clock_and_a_long_gap_pauses,
                     a_driven_trial_sets_a_record_and_leaves_a_ghost_and_a_replay,
                     the_autopilot_sets_no_record_and_the_results_give_the_command,
                     a_cup_runs_five_races_to_a_winner, a_restart_takes_up_changed_settings);
}
