#include "menus/screens.h"

#include "driftty/menus/title_screen.h"
#include "driftty/session/race_setup.h"
#include "support/headless.h"
#include "support/suite.h"
#include "support/text_file.h"

static struct headless game;

static void start(void (*open)(struct app *app))
{
    headless_start(&game, false);
    open(game.app);
}

static void show_more(void)
{
    headless_go_to(&game, "More");
    headless_type(&game, "\r");
}

START_TEST(every_mode_is_offered_with_the_whole_of_its_goal)
{
    start(setup_screen_open);
    game.terminal.width = APP_MIN_WIDTH;
    game.terminal.height = APP_MIN_HEIGHT;
    for (int mode = 0; mode < MODES; mode++) {
        ck_assert_contains(headless_draw(&game), modes[mode].goal);
        ck_assert_contains(headless_draw(&game), "More");
        ck_assert_ptr_null(strstr(headless_draw(&game), "Tile size"));
        headless_type(&game, "\t");
    }
    headless_click(&game, "Pursuit", 0);
    ck_assert_contains(headless_draw(&game), "< Pursuit >");
    headless_stop(&game);
}
END_TEST

START_TEST(the_help_of_every_row_ends_in_the_smallest_window)
{
    start(setup_screen_open);
    game.terminal.width = APP_MIN_WIDTH;
    game.terminal.height = APP_MIN_HEIGHT;
    show_more();
    for (int row = 0; row < 20; row++) {
        headless_type(&game, "j");
        const struct grid help =
            grid_window(&game.grid, (struct rect){0, APP_MIN_HEIGHT - 3, APP_MIN_WIDTH, 2});
        struct buffer text = {0};
        grid_to_text(&help, &text);
        const char *end = strrchr(text.data, '.');
        ck_assert_msg(end && !strstr(text.data, "..") && !end[strspn(end, ".\n")], "%s", text.data);
        buffer_free(&text);
    }
    headless_stop(&game);
}
END_TEST

START_TEST(a_typed_seed_is_for_this_race_and_the_laps_are_saved)
{
    start(setup_screen_open);
    show_more();
    headless_go_to(&game, "Seed");
    headless_type(&game, "\r42\r");
    headless_go_to(&game, "Laps");
    headless_type(&game, "ll");
    headless_go_to(&game, "Start");
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "LAP 1/5");
    ck_assert_contains(headless_draw(&game), "seed 42");
    ck_assert_contains(text_file_read(".config/driftty/config.ini"), "laps = 5");
    ck_assert_ptr_null(strstr(text_file_read(".config/driftty/config.ini"), "seed"));
    headless_stop(&game);
}
END_TEST

START_TEST(the_layout_and_the_direction_are_for_this_race)
{
    start(setup_screen_open);
    show_more();
    ck_assert_contains(headless_draw(&game), "< mixed >");
    headless_go_to(&game, "Seed");
    headless_type(&game, "\r42\r");
    ck_assert_contains(headless_draw(&game), "seed 42 bubbles");
    headless_go_to(&game, "Layout");
    headless_type(&game, "hh");
    ck_assert_ptr_null(strstr(headless_draw(&game), "Tile size"));
    headless_go_to(&game, "Reverse");
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "seed 42 circuit hilly reversed");
    headless_go_to(&game, "Start");
    headless_type(&game, "\rp");
    ck_assert_contains(headless_draw(&game), "seed 42 circuit hilly");
    ck_assert_int_eq(game.app->config.settings.game.layout, LAYOUT_AUTO);
    headless_stop(&game);
}
END_TEST

START_TEST(an_arena_means_pursuit_and_a_broken_track_only_says_why)
{
    text_file_write(".local/share/driftty/tracks/bad.track", "[road]\nnode = 1\n");
    start(setup_screen_open_tracks);
    headless_press(&game, CODE_END);
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "Broken");
    headless_type(&game, "k\r");
    ck_assert_contains(headless_draw(&game), "< Pursuit >");
    headless_stop(&game);
}
END_TEST

START_TEST(a_new_player_starts_on_easy_which_is_not_saved)
{
    start(setup_screen_open);
    headless_go_to(&game, "Items");
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "< easy >");
    ck_assert_ptr_null(strstr(text_file_read(".config/driftty/config.ini"), "difficulty"));
    headless_go_to(&game, "Difficulty");
    headless_type(&game, "l");
    ck_assert_contains(headless_draw(&game), "< normal >");
    headless_stop(&game);
}
END_TEST

START_TEST(the_race_stays_on_easy_until_a_difficulty_is_chosen)
{
    for (int i = 0; i < 2; i++) {
        text_file_write(".config/driftty/config.ini",
                        i ? "[game]\ndifficulty = normal\n" : "[game]\nlaps = 2\n");
        text_file_write(".local/share/driftty/records/any", "");
        start(setup_screen_open);
        ck_assert_contains(headless_draw(&game), i ? "< normal >" : "< easy >");
        headless_stop(&game);
    }
}
END_TEST

START_TEST(the_mouse_works_sliders_toggles_and_choices)
{
    text_file_write(".config/driftty/config.ini", "[game]\ndifficulty = normal\n");
    start(setup_screen_open);
    headless_click(&game, "< 5 >", 21);
    headless_click(&game, "Items      [", 12);
    headless_click(&game, "< normal", 0);
    const struct game_options *options = &game.app->config.settings.game;
    ck_assert_int_eq(options->cars, RULES_MAX_CARS);
    ck_assert(options->items);
    ck_assert_int_eq(options->difficulty, DIFFICULTY_EASY);
    headless_stop(&game);
}
END_TEST

START_TEST(after_a_race_the_track_is_new_unless_its_seed_was_typed)
{
    start(setup_screen_open);
    char seed[16] = {0};
    memcpy(seed, strstr(headless_draw(&game), "seed "), strlen("seed 1234567"));
    headless_type(&game, "\rpq");
    ck_assert_contains(headless_draw(&game), "Difficulty");
    ck_assert_ptr_null(strstr(headless_draw(&game), seed));
    show_more();
    headless_go_to(&game, "Seed");
    headless_type(&game, "\r42\r\rpq");
    ck_assert_contains(headless_draw(&game), "Difficulty");
    ck_assert_contains(headless_draw(&game), "seed 42 ");
    headless_stop(&game);
}
END_TEST

START_TEST(escape_in_tracks_goes_back_to_where_it_was_opened)
{
    headless_start(&game, false);
    title_screen_open(game.app);
    show_more();
    headless_go_to(&game, "Tracks");
    headless_type(&game, "\r\033");
    ck_assert_contains(headless_draw(&game), "> Tracks");
    headless_type(&game, "\r\rt\033");
    ck_assert_contains(headless_draw(&game), "Difficulty");
    headless_stop(&game);
}
END_TEST

static void record_lap(bool items, double seconds)
{
    const struct race_setup setup = race_setup_make(&game.app->config.settings, 1);
    struct track track;
    ck_assert(race_setup_load_track(&setup, &track, NULL));
    const struct record_track where = records_track(&track, NULL);
    const struct record_result result = {
        .plan.rules = {.items = items, .models = {CAR_DRIFTER}},
        .values[RECORD_LAP] = seconds,
        .who = {.name = "Ann", .steering = "guided", .date = clock_today()}};
    ck_assert(records_add(home_storage(), &where, &result, &(struct record_outcome){0}, NULL));
    track_free(&track);
}

START_TEST(the_best_lap_is_shown_whether_or_not_it_had_items)
{
    text_file_write(".config/driftty/config.ini", "[game]\nseed=7\n");
    start(setup_screen_open);
    ck_assert_contains(headless_draw(&game), "no lap yet");
    record_lap(true, 61.5);
    headless_click(&game, "Items      [", 12);
    ck_assert_contains(headless_draw(&game), "best 1:01.50 with items");
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "best 1:01.50 with items");
    record_lap(false, 62.5);
    headless_type(&game, "\r\r");
    ck_assert_contains(headless_draw(&game), "m  best 1:02.50");
    headless_stop(&game);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_help_of_every_row_ends_in_the_smallest_window,
                     every_mode_is_offered_with_the_whole_of_its_goal,
                     the_layout_and_the_direction_are_for_this_race,
                     a_typed_seed_is_for_this_race_and_the_laps_are_saved,
                     an_arena_means_pursuit_and_a_broken_track_only_says_why,
                     a_new_player_starts_on_easy_which_is_not_saved,
                     the_race_stays_on_easy_until_a_difficulty_is_chosen,
                     the_mouse_works_sliders_toggles_and_choices,
                     after_a_race_the_track_is_new_unless_its_seed_was_typed,
                     escape_in_tracks_goes_back_to_where_it_was_opened,
                     the_best_lap_is_shown_whether_or_not_it_had_items);
}
