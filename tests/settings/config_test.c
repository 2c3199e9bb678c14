#include "driftty/settings/config.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driftty/os/file.h"
#include "support/suite.h"
#include "support/text_file.h"

#define OWN ".config/driftty/config.ini"

enum { GAMES = 20 };

static struct config config;
static struct error error;

static void load(const char *text)
{
    if (text)
        text_file_write(OWN, text);
    ck_assert(config_load(&config, NULL, &error));
}

static bool change_laps(int laps)
{
    struct settings wanted = config.settings;
    wanted.game.laps = laps;
    return config_change(&config, &wanted, &error);
}

static void expect_same(const struct settings *a, const struct settings *b)
{
    for (int i = 0; i < setting_count; i++)
        ck_require(setting_same(&setting_table[i], a, b), "%s differs", setting_table[i].name);
}

START_TEST(each_layer_overrides_the_one_before)
{
    char folders[2 * PATH_SIZE];
    snprintf(folders, sizeof folders, "%s/first:%s/last", getenv("HOME"), getenv("HOME"));
    setenv("XDG_CONFIG_DIRS", folders, 1);
    text_file_write("last/driftty/config.ini", "[game]\nwidth=4\nheight=4\nlaps=4\ncars=4");
    text_file_write("first/driftty/config.ini", "[game]\nheight=5\nlaps=5\ncars=5");
    load("[game]\nlaps=6\ncars=6");
    ck_assert(config_override_pair(&config, "Game.Cars = 7", &error));

    const struct game_options *game = &config.settings.game;
    ck_assert(game->width == 4 && game->height == 5 && game->laps == 6 && game->cars == 7);
    ck_assert(config_overridden(&config, "game.cars") && !config_overridden(&config, "game.laps"));

    text_file_write("other.ini", "[game]\ncars=8");
    ck_assert(config_load(&config, "other.ini", &error));
    ck_assert(game->laps == 5 && game->cars == 8);
    ck_assert(!config_load(&config, "missing.ini", &error));
    ck_assert_contains(error.text, "missing.ini: ");
}
END_TEST

START_TEST(a_wrong_line_costs_only_itself_and_says_what_is_allowed)
{
    static const char *const expected[] = {
        "config.ini:1: laps belongs in [game]",
        "config.ini:3: game.laps: \"many\" is not a whole number from 1 to 99; using 3",
        "config.ini:4: unknown key \"lapz\" in [game]; did you mean laps, which takes a whole",
        "config.ini:5: expected key = value",
        "config.ini:7: game.cars is set twice; line 6 is ignored",
        ("config.ini:8: unknown section [video]; use game, display, controls, audio, online or "
         "arcade"),
        "config.ini:12: controls.brake takes a key from controls.throttle on line 11",
    };
    load("laps=9\n[game]\nlaps=many\nlapz=2\noops\ncars=2\ncars=8\n[video]\na=1\n"
         "[controls]\nthrottle=up\nbrake=up\n");
    ck_assert_int_eq(config.warnings.count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++)
        ck_assert_contains(config.warnings.kept[i].text, expected[i]);
    ck_assert(config.settings.game.laps == 3 && config.settings.game.cars == 8);
}
END_TEST

START_TEST(a_wrong_override_says_what_would_be_right)
{
    static const char *const cases[][2] = {
        {"game.laps", "is not section.key=value"},
        {"laps=3", "as game.laps"},
        {"gmae.laps=3", "unknown section [gmae]"},
        {"audio.bass=3", "use enabled, backend"},
        {"game.cars=13", "game.cars: \"13\" is not a whole number from 1 to 12"},
    };
    config_start(&config);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!config_override_pair(&config, cases[i][0], &error));
        ck_assert_contains(error.text, cases[i][1]);
    }
}
END_TEST

START_TEST(a_change_saves_its_key_alone_through_a_link)
{
    text_file_write("dotfiles/mine", "[game]\nlaps = 2\n");
    ck_assert(paths_make_folder(".config/driftty", NULL));
    ck_assert_int_eq(symlink("../../dotfiles/mine", OWN), 0);
    load(NULL);
    ck_assert(config_override(&config, "game.cars", "9", &error));

    text_file_write("dotfiles/mine",
                    "; edited\r\n[game]\r\nlaps = 2 ; short\r\nx=1\r\nwidth=0\r\n");
    ck_assert(change_laps(8));
    ck_assert_str_eq(text_file_read("dotfiles/mine"),
                     "; edited\r\n[game]\r\nlaps = 8 ; short\r\nx=1\r\nwidth=0\r\n");
    ck_assert_int_eq(config.settings.game.cars, 9);
}
END_TEST

START_TEST(a_moved_key_is_still_moved_at_the_next_start)
{
    load(NULL);
    struct settings wanted = config.settings;
    bindings_assign(&wanted.input.bindings, (struct player_action){1, ACTION_BRAKE}, 'w');
    bindings_assign(&wanted.input.bindings, (struct player_action){0, ACTION_MUTE}, ';');
    ck_assert(config_change(&config, &wanted, &error));
    load(NULL);
    ck_assert_int_eq(config.warnings.count, 0);
    expect_same(&config.settings, &wanted);
}
END_TEST

START_TEST(the_boosts_default_keys_yield_to_a_file_that_uses_them)
{
    load("[controls]\nuse = f\np2_handbrake = .\n");
    const struct bindings *bindings = &config.settings.input.bindings;
    ck_assert_int_eq(bindings_find_key(bindings, &(struct key_event){.code = 'f'}).action,
                     ACTION_USE);
    ck_assert_int_eq(bindings_find_key(bindings, &(struct key_event){.code = '.'}).action,
                     ACTION_HANDBRAKE);
    ck_assert_int_eq(config.warnings.count, 0);
}
END_TEST

static bool step_one_setting(int index)
{
    struct settings wanted = config.settings;
    setting_step(&setting_table[index], &wanted, -1);
    return config_change(&config, &wanted, NULL);
}

START_TEST(games_that_save_at_once_lose_no_change)
{
    load(NULL);
    struct settings expected = config.settings;
    for (int i = 0; i < GAMES; i++)
        setting_step(&setting_table[i], &expected, -1);
    run_together(GAMES, step_one_setting);
    load(NULL);
    expect_same(&config.settings, &expected);
}
END_TEST

START_TEST(with_saving_off_nothing_is_written)
{
    load(NULL);
    config.saving = false;
    ck_assert(change_laps(8));
    ck_assert_int_eq(config.settings.game.laps, 8);
    ck_assert(!file_exists(".config"));
    ck_assert(config_load(&config, "/dev/null", &error) && !config.saving);
}
END_TEST

START_TEST(a_change_that_cannot_be_saved_is_still_in_force)
{
    ck_assert(paths_make_folder(OWN, NULL));
    load(NULL);
    ck_assert_contains(config.warnings.kept[0].text, "is a folder");
    ck_assert(!change_laps(8));
    ck_assert_int_eq(config.settings.game.laps, 8);

    setenv("HOME", "/dev/null/home", 1);
    load(NULL);
    ck_assert_int_eq(config.warnings.count, 0);
    ck_assert(!change_laps(9));
    ck_assert_int_eq(config.settings.game.laps, 9);
}
END_TEST

START_TEST(what_is_printed_reads_back_the_same)
{
    ck_assert(config_load(&config, TEST_SOURCE_DIR "/tests/fixtures/config.ini", &error));
    ck_assert_msg(config.warnings.count == 0, "%s", config.warnings.kept[0].text);
    const struct settings before = config.settings;
    ck_assert_str_eq(before.game.names[0], "Zoë #1");
    ck_assert(before.game.detour == 0.35 && before.audio.volumes[AUDIO_ENGINE] == 60);

    struct buffer printed = {0};
    config_print(&before, &printed);
    load(printed.data);
    ck_assert_int_eq(config.warnings.count, 0);
    expect_same(&config.settings, &before);
    buffer_free(&printed);
}
END_TEST

START_TEST(a_value_that_a_comment_has_taken_is_warned_of)
{
    load("[game]\nname = #1 Fan\np2_name = Fan #2\nlaps = 4 #four\n"
         "[controls]\nhandbrake = ; keep the default\nleft = a ;\nright = d ; or l\nmute = none\n");
    ck_assert_int_eq(config.warnings.count, 4);
    ck_assert_contains(config.warnings.kept[0].text, ":2: \"#1 Fan\" is read as a comment; if it "
                                                     "belongs to name, put the value in quotes");
    ck_assert_contains(config.warnings.kept[1].text, ":3: \"#2\" is read as a comment");
    ck_assert_contains(config.warnings.kept[2].text, ":6: controls.handbrake now has no key");
    ck_assert_contains(config.warnings.kept[3].text, ":7: \";\" is read as a comment");
    load("[game]\nname = \"#1 Fan\" #me\n");
    ck_assert_int_eq(config.warnings.count, 0);
    ck_assert_str_eq(config.settings.game.names[0], "#1 Fan");
}

START_TEST(a_change_that_could_not_be_saved_is_saved_with_the_next)
{
    load(NULL);
    text_file_write(".config", "in the way");
    ck_assert(!change_laps(7));
    ck_assert_int_eq(unlink(".config"), 0);
    struct settings wanted = config.settings;
    wanted.game.cars = 9;
    ck_assert(config_change(&config, &wanted, &error));
    load(NULL);
    ck_assert(config.settings.game.laps == 7 && config.settings.game.cars == 9);
}

START_TEST(a_name_that_is_cut_is_warned_of)
{
    load("[game]\nname = Twelve cells\np2_name = Thirteen cell\n");
    ck_assert_int_eq(config.warnings.count, 1);
    ck_assert_contains(config.warnings.kept[0].text, ":3: game.p2_name is cut to \"Thirteen cel\"");
}

START_TEST(a_name_with_unusual_blanks_opens_as_it_looks)
{
    load("[game]\nname = Ann\u00a0Lee\np2_name = \u3164\n");
    ck_assert_int_eq(config.warnings.count, 0);
    ck_assert_str_eq(config.settings.game.names[0], "Ann Lee");
    ck_assert_str_eq(config.settings.game.names[1], "");
}

int main(void)
{
    return SUITE_RUN(
        each_layer_overrides_the_one_before,
        a_wrong_line_costs_only_itself_and_says_what_is_allowed,
        a_wrong_override_says_what_would_be_right, a_change_saves_its_key_alone_through_a_link,
        a_moved_key_is_still_moved_at_the_next_start,
        the_boosts_default_keys_yield_to_a_file_that_uses_them,
        games_that_save_at_once_lose_no_change, with_saving_off_nothing_is_written,
        a_change_that_cannot_be_saved_is_still_in_force, what_is_printed_reads_back_the_same,
        a_value_that_a_comment_has_taken_is_warned_of,
        a_change_that_could_not_be_saved_is_saved_with_the_next, a_name_that_is_cut_is_warned_of,
        a_name_with_unusual_blanks_opens_as_it_looks);
}
