#include "driftty/screens/race_screen.h"

#include <stdlib.h>

#include <stdio.h>

#include "cli/request.h"
#include "driftty/menus/title_screen.h"
#include "driftty/race/awards.h"
#include "driftty/session/race_setup.h"
#include "driftty/store/records.h"
#include "driftty/store/replay_file.h"
#include "support/headless.h"
#include "support/suite.h"
#include "support/text_file.h"
#include "support/view_rig.h"

static struct headless game;

static void pass(double seconds)
{
    for (int i = int_round(seconds * 10); i > 0; i--)
        app_update(game.app, game.app->now + 0.1);
}

static void wait_for(const char *text)
{
    for (int i = 0; i < 200 && !strstr(headless_draw(&game), text); i++)
        pass(1);
    ck_assert_contains(headless_draw(&game), text);
}

/* One lap of a small loop, over the title. */
static void start(enum mode mode, int players, bool autopilot)
{
    text_file_write(".config/driftty/config.ini", "[game]\nwidth=3\nheight=3\nlaps=1\nseed=7\n");
    headless_start(&game, false);
    game.app->config.settings.game.autopilot = autopilot;
    struct race_setup setup = race_setup_make(&game.app->config.settings, players);
    setup.plan.rules.mode = mode;
    title_screen_open(game.app);
    ck_assert(race_screen_open(game.app, &setup));
    pass(0.1);
}

/* Every bend of the loop is to the right. */
static void drive_to_the_results(void)
{
    headless_press(&game, CODE_UP);
    for (int i = 0; i < 400 && !strstr(headless_draw(&game), "Results"); i++) {
        if (i >= 12)
            headless_press(&game, i % 40 ? CODE_RIGHT : 'r');
        pass(0.4);
    }
    ck_assert_contains(headless_draw(&game), "Results");
}

static int count_sheets(void)
{
    struct record_list book = records_load(home_storage(), NULL);
    const int count = book.count;
    record_list_free(&book);
    return count;
}

START_TEST(a_trial_shows_the_next_medal_while_it_is_driven)
{
    start(MODE_TRIAL, 1, false);
    game.terminal.width = APP_MIN_WIDTH;
    ck_assert_contains(headless_draw(&game), "BRONZE ");
    headless_stop(&game);
}
END_TEST

START_TEST(a_trial_restarts_with_one_key_and_shows_the_splits_of_an_earlier_run)
{
    start(MODE_TRIAL, 1, false);
    drive_to_the_results();
    ck_assert_contains(headless_draw(&game), "ideal lap of ");
    headless_stop(&game);
    start(MODE_TRIAL, 1, true);
    ck_assert_contains(headless_draw(&game), "ideal lap ");
    ck_assert_contains(headless_draw(&game), "N restart");
    wait_for("SPLIT 2 ");
    headless_type(&game, "n");
    ck_assert_contains(headless_draw(&game), " 0.00 ");
    pass(1.5);
    ck_assert_contains(headless_draw(&game), "GHOST");
    headless_stop(&game);
}
END_TEST

START_TEST(a_player_who_is_knocked_out_is_warned_and_then_watches)
{
    start(MODE_KNOCKOUT, 1, false);
    wait_for("!! LAST: OUT IN 3 !!");
    wait_for("KNOCKED OUT  5th");
    wait_for("You are out. Press Esc for the results.");
    wait_for("OUT: ");
    headless_type(&game, "\033");
    wait_for("was the last car left");
    headless_stop(&game);
}
END_TEST

START_TEST(a_heavy_loss_offers_an_easier_race)
{
    start(MODE_RACE, 1, false);
    game.terminal.width = APP_MIN_WIDTH;
    game.terminal.height = APP_MIN_HEIGHT;
    pass(20);
    drive_to_the_results();
    ck_assert_contains(headless_draw(&game), "Choose Easier to race it on easy.");
    ck_assert_contains(headless_draw(&game), "Leave");
    headless_type(&game, "ll\r");
    ck_assert_contains(headless_draw(&game), "LAP 1/1");
    ck_assert_contains(text_file_read(".config/driftty/config.ini"), "difficulty = easy");
    pass(20);
    drive_to_the_results();
    ck_assert_ptr_null(strstr(headless_draw(&game), "Easier"));
    headless_stop(&game);
}
END_TEST

START_TEST(enter_enter_starts_a_race_on_the_seed_that_was_shown)
{
    headless_start(&game, false);
    title_screen_open(game.app);
    headless_type(&game, "\r");
    char seed[16] = {0};
    memcpy(seed, strstr(headless_draw(&game), "seed "), strlen("seed 1234567"));
    headless_type(&game, "\r");
    pass(0.5);
    ck_assert_contains(headless_draw(&game), seed);
    ck_assert_contains(headless_draw(&game), "LAP 1/3");
    ck_assert_contains(headless_draw(&game), "the throttle stays on");
    pass(4);
    ck_assert_contains(headless_draw(&game), "Press Up to go");
    headless_stop(&game);
}
END_TEST

START_TEST(a_pause_stops_the_clock_and_a_long_gap_pauses)
{
    start(MODE_RACE, 1, true);
    pass(5);
    headless_type(&game, "p");
    char paused[80] = {0};
    memcpy(paused, headless_draw(&game), 40);
    pass(30);
    headless_type(&game, "p");
    app_update(game.app, game.app->now);
    ck_assert_contains(headless_draw(&game), paused);
    app_update(game.app, game.app->now + 5);
    ck_assert_contains(headless_draw(&game), "Paused");
    ck_assert_contains(headless_draw(&game), paused);
    headless_stop(&game);
}
END_TEST

START_TEST(a_driven_trial_sets_a_record_and_leaves_a_ghost_and_a_replay)
{
    start(MODE_TRIAL, 1, false);
    drive_to_the_results();
    ck_assert_contains(headless_draw(&game), "First on record here: lap");
    ck_assert_contains(headless_draw(&game), "gold");
    ck_assert_int_eq(count_sheets(), 1);
    headless_click(&game, "Save replay", 0);
    struct replay_list replays = replay_folder_list(home_storage());
    ck_assert_int_eq(replays.count, 2);
    free(replays.entries);
    headless_click(&game, "Again", 0);
    wait_for("GHOST");
    headless_stop(&game);
}
END_TEST

START_TEST(a_ghost_keeps_the_number_that_its_lap_was_driven_with)
{
    text_file_write(home_storage()->career.text,
                    "[career]\nformat = 2\nlook = 1 1 98\n[pro]\ntrophy = gold\n[end]\n");
    start(MODE_TRIAL, 1, false);
    drive_to_the_results();
    headless_stop(&game);
    text_file_write(home_storage()->career.text, "[career]\nformat = 2\n[end]\n");
    start(MODE_TRIAL, 1, false);
    wait_for("#98");
    headless_stop(&game);
}

START_TEST(the_autopilot_sets_no_record_and_the_results_give_the_command)
{
    start(MODE_DRIFT, 2, true);
    wait_for("The autopilot drove");
    ck_assert_ptr_null(strstr(headless_draw(&game), "driftty play"));
    headless_type(&game, "c");
    ck_assert_contains(headless_draw(&game),
                       "driftty play --defaults --seed 7 --width 3 --height 3 --mode drift");
    ck_assert_contains(headless_draw(&game), "--players 2");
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
        ck_assert_contains(headless_draw(&game), "Standings after race");
        headless_type(&game, "\r");
    }
    wait_for("Standings");
    ck_assert_contains(headless_draw(&game), "cup 5/5");
    headless_type(&game, "\033");
    ck_assert_contains(headless_draw(&game), "The cup ");
    headless_type(&game, "\033");
    ck_assert_contains(headless_draw(&game), "Race online");
    headless_stop(&game);
}
END_TEST

START_TEST(a_restart_takes_up_changed_settings)
{
    start(MODE_RACE, 1, false);
    headless_type(&game, "p");
    game.app->config.settings.game.laps = 4;
    headless_type(&game, "r");
    ck_assert_contains(headless_draw(&game), "LAP 1/4");
    headless_type(&game, "pq");
    ck_assert_contains(headless_draw(&game), "Race online");
    headless_stop(&game);
}
END_TEST

START_TEST(the_results_put_the_first_three_on_a_podium_and_give_the_margin)
{
    start(MODE_RACE, 1, true);
    wait_for("Results");
    const char *screen = headless_draw(&game);
    ck_assert(strstr(screen, " s behind ") || strstr(screen, " s ahead of "));
    ck_assert_int_eq(view_count_glyphs(&game.grid, "="), 3 * 3);
    game.terminal.height = APP_MIN_HEIGHT;
    ck_assert_ptr_null(strstr(headless_draw(&game), "O===O"));
    ck_assert_contains(headless_draw(&game), "Yellow");
    headless_stop(&game);
}
END_TEST

START_TEST(the_coach_is_read_whole_in_a_narrow_window_and_skips_the_autopilot)
{
    start(MODE_RACE, 1, false);
    drive_to_the_results();
    game.terminal.width = APP_MIN_WIDTH;
    ck_assert_contains(headless_draw(&game), "s a lap at A");
    ck_assert_contains(headless_draw(&game), "corner A");
    ck_assert_ptr_null(strstr(headless_draw(&game), "O===O"));
    headless_stop(&game);
    start(MODE_RACE, 1, true);
    wait_for("Results");
    ck_assert_ptr_null(strstr(headless_draw(&game), "corner"));
    headless_stop(&game);
}
END_TEST

START_TEST(only_the_first_countdown_says_to_wait_for_the_arrow)
{
    for (int race = 0; race < 2; race++) {
        start(MODE_RACE, 1, false);
        ck_assert_int_eq(!!strstr(headless_draw(&game), "when the arrow lights up"), race == 0);
        drive_to_the_results();
        headless_stop(&game);
    }
}
END_TEST

START_TEST(a_guest_keeps_the_next_target_over_a_restart)
{
    start(MODE_TRIAL, 1, false);
    game.app->profile = kiosk_profile();
    ck_assert_contains(headless_draw(&game), "BRONZE ");
    pass(10);
    drive_to_the_results();
    pass(5);
    headless_type(&game, "\r");
    pass(10);
    ck_assert_contains(headless_draw(&game), "TARGET ");
    headless_stop(&game);
}
END_TEST

START_TEST(a_key_held_into_the_results_is_ignored)
{
    start(MODE_RACE, 1, true);
    for (int after = 0; after < 10; after += !!strstr(headless_draw(&game), "Results")) {
        headless_send(&game, (struct key_event){.code = CODE_SPACE});
        pass(0.1);
        ck_assert(after == 0 || strstr(headless_draw(&game), "Results"));
    }
    pass(0.3);
    headless_press(&game, CODE_SPACE);
    ck_assert_contains(headless_draw(&game), "LAP 1/1");
    headless_stop(&game);
}
END_TEST

START_TEST(a_car_that_is_stuck_is_told_of_the_rescue)
{
    text_file_write(".config/driftty/config.ini", "[game]\nseed=7\ncars=1\n");
    headless_start(&game, false);
    game.terminal.keyboard = TERM_KEYBOARD_KITTY;
    const struct race_setup setup = race_setup_make(&game.app->config.settings, 1);
    ck_assert(race_screen_open(game.app, &setup));
    pass(0.1);
    headless_press(&game, CODE_UP);
    for (int i = 0; i < 50; i++) {
        pass(0.1);
        ck_assert_ptr_null(strstr(headless_draw(&game), "for a rescue"));
    }
    wait_for("Press R for a rescue");
    headless_type(&game, "r");
    pass(0.6);
    ck_assert_ptr_null(strstr(headless_draw(&game), "for a rescue"));
    headless_stop(&game);
}
END_TEST

START_TEST(a_cup_race_offers_to_end_once_every_rival_is_long_home)
{
    start(MODE_CUP, 1, false);
    wait_for("Every rival has finished. Press Esc to end the race.");
    headless_press(&game, CODE_ESCAPE);
    ck_assert_contains(headless_draw(&game), "> End the race");
    pass(1);
    headless_press(&game, CODE_ENTER);
    pass(1);
    ck_assert_contains(headless_draw(&game), "The race ended before you finished");
    ck_assert_contains(headless_draw(&game), "Standings");
    headless_stop(&game);
}
END_TEST

enum player { NEVER_TURNS, NEEDS_PROMPTS, LEARNS };

/* Returns how often a key came up under the arrow. */
static int count_bend_prompts(enum player player, int seconds)
{
    int prompts = 0;
    bool shown = false;
    headless_press(&game, CODE_UP);
    for (int i = 0; i < seconds * 10; i++) {
        pass(0.1);
        const char *screen = headless_draw(&game);
        const bool before = shown;
        shown = strstr(screen, "Press Right");
        prompts += shown && !before;
        const bool learnt = player == LEARNS && game.app->bends_pressed[0] >= 3;
        if (player != NEVER_TURNS && (shown || (learnt && strstr(screen, "sharp"))))
            headless_press(&game, CODE_RIGHT);
    }
    return prompts;
}

START_TEST(the_key_for_each_bend_is_shown_until_three_have_had_it_and_again_after_a_miss)
{
    for (int race = 0; race < 4; race++) {
        text_file_write(".config/driftty/config.ini",
                        "[game]\ndetour=0\ncars=1\nlaps=9\nseed=7\nlayout=ring\n");
        headless_start(&game, false);
        const struct race_setup setup = race_setup_make(&game.app->config.settings, 1);
        ck_assert(race_screen_open(game.app, &setup));
        if (race == 0) {
            ck_assert_int_ge(count_bend_prompts(NEVER_TURNS, 25), 2);
            ck_assert_int_eq(game.app->bends_pressed[0], 0);
        } else if (race == 1) {
            ck_assert_int_eq(count_bend_prompts(LEARNS, 45), 3); /* and the laps make a record */
        } else if (race == 2) {
            ck_assert_int_eq(count_bend_prompts(LEARNS, 45), 0);
        } else {
            ck_assert_int_gt(count_bend_prompts(NEEDS_PROMPTS, 45), 3);
            ck_assert_int_lt(game.app->bends_pressed[0], 3);
        }
        headless_stop(&game);
    }
}
END_TEST

START_TEST(a_stuck_player_is_told_of_one_key_only)
{
    text_file_write(".config/driftty/config.ini", "[game]\ncars=1\nseed=4678678\nlayout=bubbles\n");
    headless_start(&game, false);
    const struct race_setup setup = race_setup_make(&game.app->config.settings, 1);
    ck_assert(race_screen_open(game.app, &setup));
    headless_press(&game, CODE_UP);
    int stuck = 0;
    for (int i = 0; i < 60; i++) {
        pass(0.5);
        const char *screen = headless_draw(&game);
        if (strstr(screen, "Press R for a rescue")) {
            stuck++;
            ck_assert(!strstr(screen, "Press Left") && !strstr(screen, "Press Right"));
        }
    }
    ck_assert_int_gt(stuck, 0);
    headless_stop(&game);
}
END_TEST

START_TEST(the_card_of_keys_fits_half_of_the_screen)
{
    text_file_write(".config/driftty/config.ini", "[game]\ncar=drifter\nseed=7\n");
    headless_start(&game, false);
    const struct race_setup setup = race_setup_make(&game.app->config.settings, 2);
    ck_assert(race_screen_open(game.app, &setup));
    pass(0.1);
    ck_assert_contains(headless_draw(&game), "Space handbrake: swing into tight bends");
    headless_stop(&game);
}
END_TEST

START_TEST(the_pause_menu_leaves_the_players_car_in_sight)
{
    start(MODE_TRIAL, 1, true);
    for (int i = 0; i < 20; i++) {
        pass(0.4);
        headless_type(&game, "p");
        ck_assert_contains(headless_draw(&game), "Paused");
        const struct grid road = grid_window(&game.grid, (struct rect){0, 0, 58, 24});
        ck_assert_int_eq(view_count_glyphs(&road, "@"), 1);
        headless_type(&game, "p");
    }
    headless_stop(&game);
}
END_TEST

/* As a shell reads it, with each backslash and newline taken out. */
static void copy_command(struct buffer *out)
{
    const char *at = strstr(headless_draw(&game), "driftty play");
    for (; *at != '\n'; at++) {
        if (*at == '\\')
            at++;
        else if (*at != ' ' || buffer_text(out)[out->size - 1] != ' ')
            buffer_add_char(out, *at);
    }
}

START_TEST(the_command_is_copied_whole_at_any_width)
{
    start(MODE_DRIFT, 2, true);
    wait_for("Results");
    headless_type(&game, "c");
    for (game.terminal.width = APP_MIN_WIDTH; game.terminal.width < 110; game.terminal.width++) {
        struct buffer copied = {0};
        copy_command(&copied);
        ck_assert_str_eq(copied.data, "driftty play --defaults --seed 7 --width 3 --height 3 "
                                      "--mode drift --laps 1 --players 2");
        buffer_free(&copied);
    }
    headless_stop(&game);
}
END_TEST

static void check_command_of_a_track_file(bool kiosk)
{
    headless_start(&game, kiosk);
    game.app->config.settings.game.autopilot = true;
    struct race_setup setup = race_setup_make(&game.app->config.settings, 1);
    snprintf(setup.track, sizeof setup.track, "%s/tracks/oval.track", TEST_SOURCE_DIR);
    ck_assert(race_screen_open(game.app, &setup));
    wait_for("Results");
    headless_type(&game, "c");
    ck_assert_int_eq(strstr(headless_draw(&game), "--track") != NULL, !kiosk);
    headless_stop(&game);
}

START_TEST(a_kiosk_never_shows_a_track_file_in_the_command)
{
    check_command_of_a_track_file(false);
    check_command_of_a_track_file(true);
}
END_TEST

/* Adds a lap in the pause menu's settings, and declines the restart. */
static void add_a_lap_and_carry_on(void)
{
    headless_type(&game, "p");
    headless_click(&game, "Settings", 0);
    headless_go_to(&game, "Laps");
    headless_type(&game, "l\033");
    headless_click(&game, "Carry on", 0);
    headless_click(&game, "Resume", 0);
    ck_assert_contains(headless_draw(&game), "LAP 1/1");
}

START_TEST(a_change_that_was_put_off_applies_from_the_next_race)
{
    static const char *const buttons[] = {"Again", "New track"};
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        start(MODE_RACE, 1, true);
        add_a_lap_and_carry_on();
        wait_for("Results");
        headless_click(&game, buttons[i], 0);
        ck_assert_contains(headless_draw(&game), "LAP 1/2");
        headless_stop(&game);
    }
}
END_TEST

START_TEST(a_cup_keeps_its_settings_until_the_next_cup)
{
    start(MODE_CUP, 1, true);
    for (int round = 1; round <= CUP_ROUNDS; round++) {
        ck_assert_contains(headless_draw(&game), "LAP 1/1");
        if (round == 2) {
            add_a_lap_and_carry_on();
            headless_type(&game, "pr");
            ck_assert_contains(headless_draw(&game), "cup 2/5");
        }
        wait_for("Standings");
        headless_type(&game, "\r\r");
    }
    ck_assert_contains(headless_draw(&game), "cup 1/5");
    ck_assert_contains(headless_draw(&game), "LAP 1/2");
    headless_stop(&game);
}
END_TEST

START_TEST(a_new_track_after_the_daily_one_has_the_players_own_size)
{
    start(MODE_RACE, 1, true);
    struct race_setup daily = race_setup_make(&game.app->config.settings, 1);
    race_setup_make_daily(&daily, (struct clock_date){"2030-01-31"});
    ck_assert(race_screen_open(game.app, &daily));
    ck_assert_contains(headless_draw(&game), "daily 2030-01-31");
    wait_for("Results");
    headless_click(&game, "New track", 0);
    wait_for("Results");
    wait_for("Results");
    headless_type(&game, "c");
    ck_assert_contains(headless_draw(&game), "--width 3 --height 3 --laps 1");
    headless_stop(&game);
}
END_TEST

START_TEST(in_a_trial_of_two_players_each_has_a_gap_to_the_ghost)
{
    start(MODE_TRIAL, 1, false);
    drive_to_the_results();
    headless_stop(&game);
    start(MODE_TRIAL, 2, true);
    wait_for("GHOST");
    ck_assert_contains(strstr(headless_draw(&game), "GHOST") + 1, "GHOST");
    headless_stop(&game);
}
END_TEST

START_TEST(a_loss_of_focus_pauses_unless_it_is_back_at_once)
{
    start(MODE_RACE, 1, true);
    headless_send(&game, (struct key_event){.kind = KEY_KIND_FOCUS_OUT});
    headless_send(&game, (struct key_event){.kind = KEY_KIND_FOCUS_IN});
    pass(1);
    ck_assert_ptr_null(strstr(headless_draw(&game), "Paused"));
    headless_send(&game, (struct key_event){.kind = KEY_KIND_FOCUS_OUT});
    pass(0.2);
    ck_assert_contains(headless_draw(&game), "Paused");
    headless_stop(&game);
}
END_TEST

static void expect_question_and_stay(const char *keys, const char *screen)
{
    headless_type(&game, keys);
    ck_assert_contains(headless_draw(&game), "Give up the cup?");
    headless_type(&game, "\r");
    ck_assert_ptr_null(strstr(headless_draw(&game), "Give up the cup?"));
    ck_assert_contains(headless_draw(&game), screen);
}

START_TEST(every_way_out_of_a_cup_asks_first)
{
    start(MODE_CUP, 1, true);
    wait_for("Standings");
    expect_question_and_stay("\033", "Standings");
    expect_question_and_stay("\r\033", "Standings after race 1");
    headless_type(&game, "\rp");
    expect_question_and_stay("q", "Paused");
    headless_go_to(&game, "Quit driftty");
    expect_question_and_stay("\r", "Paused");
    headless_click(&game, "Settings", 0);
    headless_go_to(&game, "Laps");
    expect_question_and_stay("l\033\r", "cup 2/5");
    game.terminal.width = APP_MIN_WIDTH - 1;
    headless_type(&game, "q");
    ck_assert(!game.app->done);
    game.terminal.width = APP_MIN_WIDTH;
    headless_type(&game, "q");
    headless_click(&game, "Give it up", 0);
    ck_assert_contains(headless_draw(&game), "Race online");
    headless_stop(&game);
}
END_TEST

static int recorded_ticks(void)
{
    struct replay replay;
    ck_assert(replay_file_load(&replay, "./race.replay", NULL));
    const int ticks = replay.ticks;
    replay_free(&replay);
    return ticks;
}

START_TEST(a_race_that_is_given_up_does_not_replace_a_recorded_finish)
{
    start(MODE_RACE, 1, true);
    game.app->options.record_path = "./race.replay";
    wait_for("Results");
    const int finished = recorded_ticks();
    headless_click(&game, "Again", 0);
    headless_type(&game, "pr");
    pass(4);
    headless_stop(&game);
    ck_assert_int_eq(recorded_ticks(), finished);

    start(MODE_RACE, 1, true);
    game.app->options.record_path = "./race.replay";
    headless_type(&game, "pr");
    ck_assert_int_eq(recorded_ticks(), finished);
    pass(4);
    headless_stop(&game);
    ck_assert_int_lt(recorded_ticks(), finished);
}
END_TEST

START_TEST(the_card_of_keys_comes_back_only_when_it_says_something_new)
{
    start(MODE_RACE, 1, false);
    headless_type(&game, "pr");
    pass(0.1);
    ck_assert_contains(headless_draw(&game), "the throttle stays on");
    pass(4);
    headless_type(&game, "pr");
    pass(0.1);
    ck_assert_ptr_null(strstr(headless_draw(&game), "the throttle stays on"));
    const struct race_setup two = race_setup_make(&game.app->config.settings, 2);
    ck_assert(race_screen_open(game.app, &two));
    pass(0.1);
    ck_assert_contains(headless_draw(&game), "the throttle");
    headless_stop(&game);
}
END_TEST

START_TEST(all_that_was_not_kept_is_said_and_no_notice_hides_it)
{
    text_file_write(".local/share", "in the way");
    start(MODE_TRIAL, 1, false);
    drive_to_the_results();
    app_notice(game.app, "Gamepad 1 ready");
    const char *shown = headless_draw(&game);
    ck_assert_contains(shown, "The result was not recorded: ");
    ck_assert_contains(shown, "The ghost was not kept: ");
    ck_assert_contains(shown, "The replay was not kept: ");
    struct warnings unread = {0}, read = {0};
    ck_assert(app_exit_report(game.app, &unread));
    ck_assert_int_eq(unread.count, 3);
    pass(30);
    ck_assert_ptr_null(strstr(headless_draw(&game), "was not"));
    app_exit_report(game.app, &read);
    ck_assert_int_eq(read.count, 0);
    headless_stop(&game);
}

START_TEST(a_failure_to_record_is_reported_at_exit_unless_a_later_race_was_recorded)
{
    start(MODE_TRIAL, 1, true);
    game.app->options.record_path = "folder/a.replay";
    wait_for("--record: folder/a.replay");
    pass(30);
    struct warnings failed = {0}, mended = {0};
    ck_assert(!app_exit_report(game.app, &failed));
    ck_assert_contains(failed.kept[0].text, "folder/a.replay: cannot save it");
    text_file_write("folder/other", "");
    headless_type(&game, "\r");
    wait_for("Results");
    ck_assert(app_exit_report(game.app, &mended));
    ck_assert_int_eq(mended.count, 0);
    headless_stop(&game);
}

START_TEST(a_visitor_is_told_whose_ghost_it_is)
{
    start(MODE_TRIAL, 1, false);
    game.app->profile = kiosk_profile();
    drive_to_the_results();
    pass(5);
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "The ghost is a lap of ");
    ck_assert_contains(headless_draw(&game), " by You");
    headless_stop(&game);
}

int main(void)
{
    return SUITE_RUN(
        a_ghost_keeps_the_number_that_its_lap_was_driven_with,
        a_guest_keeps_the_next_target_over_a_restart,
        only_the_first_countdown_says_to_wait_for_the_arrow,
        the_coach_is_read_whole_in_a_narrow_window_and_skips_the_autopilot,
        a_trial_shows_the_next_medal_while_it_is_driven, a_heavy_loss_offers_an_easier_race,
        a_trial_restarts_with_one_key_and_shows_the_splits_of_an_earlier_run,
        a_player_who_is_knocked_out_is_warned_and_then_watches,
        a_loss_of_focus_pauses_unless_it_is_back_at_once,
        in_a_trial_of_two_players_each_has_a_gap_to_the_ghost,
        enter_enter_starts_a_race_on_the_seed_that_was_shown,
        a_pause_stops_the_clock_and_a_long_gap_pauses,
        a_driven_trial_sets_a_record_and_leaves_a_ghost_and_a_replay,
        the_autopilot_sets_no_record_and_the_results_give_the_command,
        a_cup_runs_five_races_to_a_winner, a_restart_takes_up_changed_settings,
        the_pause_menu_leaves_the_players_car_in_sight, the_command_is_copied_whole_at_any_width,
        the_results_put_the_first_three_on_a_podium_and_give_the_margin,
        a_cup_race_offers_to_end_once_every_rival_is_long_home,
        the_key_for_each_bend_is_shown_until_three_have_had_it_and_again_after_a_miss,
        a_key_held_into_the_results_is_ignored, a_car_that_is_stuck_is_told_of_the_rescue,
        a_kiosk_never_shows_a_track_file_in_the_command,
        a_change_that_was_put_off_applies_from_the_next_race,
        a_cup_keeps_its_settings_until_the_next_cup,
        a_new_track_after_the_daily_one_has_the_players_own_size, every_way_out_of_a_cup_asks_first,
        a_race_that_is_given_up_does_not_replace_a_recorded_finish,
        the_card_of_keys_comes_back_only_when_it_says_something_new,
        the_card_of_keys_fits_half_of_the_screen, a_stuck_player_is_told_of_one_key_only,
        all_that_was_not_kept_is_said_and_no_notice_hides_it,
        a_failure_to_record_is_reported_at_exit_unless_a_later_race_was_recorded,
        a_visitor_is_told_whose_ghost_it_is);
}
