#include <unistd.h>

#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

static void expect_refusal(int status, const char *arguments, const char *message)
{
    const struct shell_result result = shell_run("driftty %s", arguments);
    ck_assert_msg(result.status == status && !result.out[0] &&
                      strncmp(result.err, "driftty: ", 9) == 0 && strstr(result.err, message),
                  "driftty %s\nended with %d: %s", arguments, result.status, result.err);
}

START_TEST(a_dump_has_the_fields_that_scripts_rely_on)
{
    const char *json = shell_expect("driftty dump --seed 42 --format json");
    ck_assert_contains(
        json,
        "{\"format\":1,\"seed\":\"42\",\"width\":7,\"height\":7,\"detour\":0.7,\"tile_size\":30,");
    ck_assert_contains(
        json,
        "\"tiles\":[{\"x\":3,\"y\":0,\"kind\":\"finish\"},{\"x\":4,\"y\":0,\"kind\":\"straight\"}");
    ck_assert_contains(json, "\"waypoints\":[{\"x\":105,\"y\":15,\"kind\":\"straight\"}");
    ck_assert_contains(shell_expect("driftty dump --seed=1"),
                       "seed 1: 7x7, detour 0.7, tile size 30 m\n28 tiles, 12 corners, 763 m");
}
END_TEST

START_TEST(a_count_runs_through_the_seeds_and_wraps)
{
    ck_assert_str_eq(
        shell_expect(
            "driftty dump --seed 18446744073709551615 --count 3 --format json | cut -d'\"' -f6"),
        "18446744073709551615\n0\n1\n");
    shell_expect("driftty sim --seed 5 --count 2 --laps 1 --format json | tail -n 1 >a;"
                 "driftty sim --seed 6 --laps 1 --format json | cmp - a");
}
END_TEST

START_TEST(dump_and_sim_read_only_a_config_that_is_named)
{
    text_file_write(".config/driftty/config.ini", "[game]\nwidth = 9\nlaps = 1\n");
    ck_assert_contains(shell_expect("driftty dump --seed 1"), "7x7");
    ck_assert_contains(shell_expect("driftty sim --seed 1 --cars 1"), "3 laps");
    ck_assert_contains(shell_expect("driftty dump --seed 1 --config .config/driftty/config.ini"),
                       "9x7");
    ck_assert_contains(shell_expect("driftty config"), "\nwidth = 9\n");
    ck_assert_contains(shell_expect("driftty config --defaults"), "\nwidth = 7\n");
}
END_TEST

START_TEST(a_flag_beats_the_track_file_which_beats_the_config)
{
    text_file_write("two.track", "[track]\nlaps = 2\n[tiles]\nrow = \"/>\\\"\nrow = \"\\-/\"\n");
    text_file_write("my.ini", "[game]\nlaps = 4\n");
    ck_assert_contains(shell_expect("driftty sim --seed 1 --track two.track --config my.ini"),
                       "2 laps");
    ck_assert_contains(
        shell_expect("driftty sim --seed 1 --track two.track --config my.ini --laps 1"), "1 lap,");
}
END_TEST

START_TEST(bad_usage_exits_2_and_names_the_flag_and_its_range)
{
    static const char *const cases[][2] = {
        {"dump --width 2", "--width: \"2\" is not a whole number from 3 to 30"},
        {"dump --detour nan", "--detour: \"nan\" is not a number from 0 to 1"},
        {"sim --laps 100", "--laps: \"100\" is not a whole number from 1 to 99"},
        {"sim --cars", "--cars needs N: 1 to 12"},
        {"sim --mode rally", "race, drift, trial, cup, pursuit or knockout"},
        {"sim --format svg", "--format: \"svg\" is not text or json"},
        {"dump --count 0", "--count: \"0\" is not a whole number from 1"},
        {"dump --sede 1", "did you mean --seed?"},
        {"dump --laps 3", "--laps does not go with dump"},
        {"dump --daily --seed 1", "--seed does not go with --daily"},
        {"dump harbour", "name a track with --track"},
        {"sim --count 2 --record x", "one race"},
        {"dump --mode cup --format svg", "a file holds one track"},
        {"sim --track a.track --record a.track", "--record would overwrite the file of --track"},
        {"sim --record - --wav -", "would overwrite"},
        {"play --telemetry /dev/stdout", "the game draws on standard output"},
        {"play --track /dev/null", "cannot be a pipe"},
        {"edit /dev/null", "cannot be a pipe"},
        {"edit oval --seed 1", "edit takes one track"},
        {"play --players 3", "--players: \"3\" is not a whole number from 1 to 2"},
        {"config --set game.lap=3", "did you mean laps"},
        {"replay", "replay needs a file"},
        {"paly", "did you mean play?"},
        {"\"$(printf '\\033[2J')\"", "no command ?[2J"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(2, cases[i][0], cases[i][1]);
}
END_TEST

START_TEST(a_bad_file_or_a_failure_exits_1)
{
    text_file_write("open.track", "[tiles]\nrow = \"/>\\\"\nrow = \"\\ /\"\n");
    expect_refusal(1, "check open.track", "open.track:3: ");
    expect_refusal(1, "dump --track nowhere", "nowhere");
    expect_refusal(1, "config --config missing.ini", "missing.ini");
    expect_refusal(1, "sim --track oval --mode pursuit", "pursuit needs an arena");
    expect_refusal(1, "sim --seed 1 --laps 1 --record no/folder.replay", "no/folder.replay");
    expect_refusal(1, "play --record .", "is a folder");
    expect_refusal(1, "play", "\"driftty sim\" and \"driftty dump\"");
    if (access("/dev/full", W_OK) == 0)
        expect_refusal(1, "dump >/dev/full", "standard output");
}
END_TEST

START_TEST(a_closed_pipe_ends_a_dump_quietly)
{
    shell_expect("{ driftty dump --count 2000000000 --format json; echo $? >status; } | head -n 1");
    ck_assert_str_eq(text_file_read("status"), "0\n");
}
END_TEST

START_TEST(a_dumped_track_races_exactly_as_its_seed_does)
{
    shell_expect("driftty dump --seed 9 --format track >nine.track && driftty check nine.track &&"
                 "driftty sim --seed 9 --laps 1 | grep -o 'hash.*' >a &&"
                 "driftty sim --seed 9 --laps 1 --track nine.track | grep -o 'hash.*' | cmp - a");
}
END_TEST

START_TEST(a_cup_is_five_races_whose_points_add_up)
{
    ck_assert_str_eq(
        shell_expect("driftty sim --mode cup --seed 1 --laps 1 --cars 1 --format json |"
                     "grep -o 'cup_points\":[0-9]*' | cut -d: -f2"),
        "15\n30\n45\n60\n75\n");
    ck_assert_str_eq(
        shell_expect(
            "driftty sim --mode cup --seed 1 --track oval --laps 1 --cars 1 --format json |"
            "grep -o '\"title\":[^,]*' | sort -u | grep -c ."),
        "5\n");
}
END_TEST

START_TEST(a_hunter_that_is_walled_in_is_refused_by_line_and_has_no_time)
{
    text_file_write("cell.track",
                    "[arena]\npoint = 0 0\npoint = 200 0\npoint = 200 140\npoint = 0 140\n"
                    "player = 20 20\nhunter = 100 20\nhunter = 180 120\n"
                    "[wall cell]\npoint = 160 140\npoint = 160 100\npoint = 200 100\n");
    expect_refusal(1, "check cell.track", "cell.track:8: ");
    expect_refusal(1, "sim --track cell.track", "cell.track:8: ");
    expect_refusal(1, "play --track cell.track", "cell.track:8: ");
    shell_expect("driftty dump --track cell.track --format svg");
    const char *json =
        shell_expect("driftty sim --seed 1 --track cell.track --parked --format json");
    ck_assert_contains(json, "},{\"reached\":null}]}");
    ck_assert_ptr_null(strstr(json, "[{\"reached\":null"));
}
END_TEST

START_TEST(a_broken_track_of_the_players_is_a_warning_in_the_list)
{
    text_file_write(".local/share/driftty/tracks/bad.track", "[road]\nnode = 1\n");
    const struct shell_result result = shell_run("driftty tracks --format json");
    ck_assert_int_eq(result.status, 0);
    ck_assert_contains(result.err, "bad.track:2: ");
    ck_assert_contains(
        result.out, "{\"name\":\"harbour\",\"title\":\"Harbour\",\"kind\":\"circuit\",\"length\":");
}
END_TEST

START_TEST(the_printed_config_reads_back_the_same)
{
    shell_expect("driftty config --laps 7 --set 'game.name=A; \"b\"' >a.ini && driftty config "
                 "--config a.ini | cmp - a.ini");
    ck_assert_contains(text_file_read("a.ini"), "\nlaps = 7\n");
}
END_TEST

START_TEST(a_dash_is_standard_input_or_output)
{
    ck_assert_contains(
        shell_expect("driftty sim --seed 1 --laps 1 --record - | driftty replay --verify -"),
        "verified");
    ck_assert_contains(shell_expect("driftty dump --seed 1 --format track | driftty check -"),
                       "ok: tiles");
    ck_assert_str_eq(
        shell_expect("driftty dump --seed 1 --format track |"
                     "driftty sim --seed 1 --track - --laps 1 --count 3 | grep -c hash"),
        "3\n");
    ck_assert_str_eq(shell_expect("{ driftty sim --seed 1 --wav -; echo $? >status; } | head -c 4"),
                     "RIFF");
    ck_assert_str_eq(text_file_read("status"), "0\n");
}
END_TEST

START_TEST(a_dump_and_a_race_name_their_tracks_alike)
{
    static const char *const tracks[] = {"--seed 5", "--seed 5 --track oval", "--daily"};
    for (int i = 0; i < COUNT_OF(tracks); i++)
        shell_expect(
            "names() { grep -Eo '(height|title).*\"round\":.'; };"
            "driftty dump --mode cup %s --format json | names >a && test $(wc -l <a) = 5 &&"
            "driftty sim --mode cup %s --format json --cars 1 --laps 1 | names | cmp - a",
            tracks[i], tracks[i]);
    ck_assert_contains(shell_expect("driftty dump --mode pursuit --seed 3 --format json"),
                       "{\"format\":1,\"seed\":\"3\",\"kind\":\"arena\",");
}
END_TEST

START_TEST(a_start_just_outside_an_arena_is_moved_in_with_a_warning)
{
    text_file_write("a.track", "[arena]\npoint = 0 0\npoint = 200 0\npoint = 200 140\n"
                               "player = 20 20\nhunter = 180 120\n");
    const struct shell_result result = shell_run("driftty check a.track");
    ck_assert_int_eq(result.status, 0);
    ck_assert_contains(result.err, "a.track:5: 20 20 is just outside the boundary");
    text_file_write("a.track", "[arena]\npoint = 0,0\npoint = 200,0\npoint = 200,140\n"
                               "player = 20,30\nhunter = 180,120\n");
    expect_refusal(1, "check a.track", "a.track:5: the player at 20 30 starts outside");
}
END_TEST

START_TEST(what_is_printed_and_stored_is_the_same_in_any_locale)
{
    text_file_write("a.ini", "[game]\nname = e\u0301日本語日本語\n");
    static const char *const locales[] = {"C", "C.UTF-8", "xx_XX.ISO-8859-1"};
    for (int i = 0; i < COUNT_OF(locales); i++)
        shell_expect(
            "{ driftty dump --seed 1 --format track | sed 's/^name *=.*//'; echo '[track]';"
            "printf 'name = '; printf '車%%.0s' $(seq 40); } >a.track;"
            "run() { env LC_ALL=%s driftty \"$@\" --config a.ini; };"
            "{ run config && run dump --track a.track --format json &&"
            "run dump --track a.track --format track &&"
            "run sim --seed 1 --track a.track --cars 1 --laps 1; } >%d 2>&1",
            locales[i], i);
    shell_expect("cmp 0 1 && cmp 0 2 && grep -Eq '\"title\":\"(車){30}\"' 0");
    ck_assert_contains(shell_expect("cat 0"), "name = \"e\u0301日本語日本\"\n");
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        a_dump_has_the_fields_that_scripts_rely_on, a_count_runs_through_the_seeds_and_wraps,
        dump_and_sim_read_only_a_config_that_is_named,
        a_flag_beats_the_track_file_which_beats_the_config,
        bad_usage_exits_2_and_names_the_flag_and_its_range, a_bad_file_or_a_failure_exits_1,
        a_closed_pipe_ends_a_dump_quietly, a_dumped_track_races_exactly_as_its_seed_does,
        a_cup_is_five_races_whose_points_add_up,
        a_hunter_that_is_walled_in_is_refused_by_line_and_has_no_time,
        a_broken_track_of_the_players_is_a_warning_in_the_list,
        the_printed_config_reads_back_the_same, a_dash_is_standard_input_or_output,
        a_dump_and_a_race_name_their_tracks_alike,
        a_start_just_outside_an_arena_is_moved_in_with_a_warning,
        what_is_printed_and_stored_is_the_same_in_any_locale);
}
