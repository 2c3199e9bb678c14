/* What each release wrote still opens whole. Its program made every file in its folder, so none
 * may be edited or made again: when a test here fails, the fault is in the code. */
#include <stdlib.h>

#include "driftty/career/career.h"
#include "driftty/os/file.h"
#include "driftty/replay/replay.h"
#include "driftty/store/catalog.h"
#include "driftty/store/ghost_file.h"
#include "driftty/store/leaderboard.h"
#include "driftty/store/replay_file.h"
#include "driftty/store/track_file.h"
#include "driftty/store/visitor.h"
#include "room/room.h"
#include "support/golden.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

#define RELEASE TEST_SOURCE_DIR "/tests/fixtures/release-1.0.0"
#define SECOND_RELEASE TEST_SOURCE_DIR "/tests/fixtures/release-1.1.0"
#define THIRD_RELEASE TEST_SOURCE_DIR "/tests/fixtures/release-1.2.0"
/* In its arcade, the folder of the visitor who played the career. */
#define ZOE "arcade/visitors/295bddd4618a99ef"

static struct error error;

static struct replay load_replay(const char *name)
{
    struct replay replay;
    ck_assert_msg(replay_file_load(&replay, paths_join(RELEASE, name).text, &error), "%s",
                  error.text);
    return replay;
}

static int count_events(const struct replay *replay, enum event_kind kind)
{
    struct playback *playback = playback_new(replay, &error);
    ck_assert_msg(playback, "%s", error.text);
    int count = 0;
    for (int tick = 1; tick <= replay->ticks; tick++) {
        playback_seek(playback, tick);
        const struct events *events = &playback->events;
        for (int i = 0; i < events->count; i++)
            count += events->list[i].kind == kind;
    }
    ck_assert(playback->world.over);
    playback_free(playback);
    return count;
}

/* Later releases may add lines, reword comments and write a newer format. */
static void expect_every_line(const char *release, const char *fixture, const char *text)
{
    struct buffer stored = {0}, wanted = {0}, lines = {0};
    ck_assert(file_read(paths_join(release, fixture).text, 1 << 20, &stored, &error));
    ck_assert_uint_gt(stored.size, 0);
    buffer_printf(&lines, "\n%s", text);
    const char *rest = lines.data;
    for (const char *line = strtok(stored.data, "\n"); line; line = strtok(NULL, "\n")) {
        if (*line == ';' || strncmp(line, "format = ", strlen("format = ")) == 0)
            continue;
        buffer_clear(&wanted);
        buffer_printf(&wanted, "\n%s\n", line);
        rest = strstr(rest, wanted.data);
        ck_require(rest, "%s has lost \"%s\" in:\n%.3000s", fixture, line, text);
        rest += wanted.size - 1;
    }
    buffer_free(&stored);
    buffer_free(&wanted);
    buffer_free(&lines);
}

static void install(const char *release, const char *name)
{
    shell_expect("mkdir -p .local/share/driftty && cp -R '%s/%s' .local/share/driftty && "
                 "chmod -R u+w .local",
                 release, name);
}

START_TEST(every_replay_verifies_and_plays_to_its_end)
{
    static const struct {
        const char *file, *first_driver;
        int ticks;
        enum event_kind kind;
        int events; /* of that kind */
    } cases[] = {
        {"items.replay", "Blue", 3847, EVENT_ITEM_USED, 12},
        {"ice.replay", "Blue", 3071, EVENT_FINISH, 2},
        {"movers.replay", "Blue", 3672, EVENT_WALL_HIT, 7},
        {"pursuit.replay", "Kim", 3344, EVENT_HUNTER_DESTROYED, 2},
        {"trial.replay", "Kim", 1694, EVENT_LAP, 1},
        {"two-players.replay", "Kim", 1614, EVENT_FINISH, 3},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct replay replay = load_replay(cases[i].file);
        ck_assert_msg(replay_verify(&replay, &error), "%s: %s", cases[i].file, error.text);
        ck_assert_int_eq(replay.ticks, cases[i].ticks);
        ck_assert_str_eq(replay.roster.names[0], cases[i].first_driver);
        ck_assert_int_eq(count_events(&replay, cases[i].kind), cases[i].events);
        replay_free(&replay);
    }
}
END_TEST

START_TEST(the_ghost_is_found_for_its_track_and_is_still_the_one_to_beat)
{
    install(RELEASE, "ghosts");
    struct replay replay = load_replay("trial.replay");
    struct track track;
    struct ghost ghost;
    ck_assert(replay_build_track(&replay, &track, &error));
    ck_assert_msg(
        ghost_file_load(ghost_file_path(home_storage(), &track, CAR_CLASSIC).text, &ghost, &error),
        "%s", error.text);
    ck_assert_int_eq(ghost.rules_version, RULES_VERSION);
    ck_assert_double_eq_tol(ghost.lap_time, 8.632, 0.001);
    ck_assert_int_eq(ghost.point_count, 174);
    const struct ghost_point *last = &ghost.points[ghost.point_count - 1];
    ck_assert_double_eq_tol(last->time, ghost.lap_time, 0.05);
    ck_assert_double_eq_tol(last->distance, track.length, 2);
    ghost_free(&ghost);
    track_free(&track);
    replay_free(&replay);
}
END_TEST

START_TEST(every_record_is_listed)
{
    install(RELEASE, "records");
    expect_every_line(RELEASE, "records.txt", shell_expect("driftty records"));
}
END_TEST

START_TEST(every_setting_keeps_its_value)
{
    static const char *const files[] = {"config.ini", "config-printed.ini"};
    for (int i = 0; i < COUNT_OF(files); i++)
        expect_every_line(RELEASE, files[i],
                          shell_expect("driftty config --config '%s/%s'", RELEASE, files[i]));
}
END_TEST

START_TEST(every_track_is_read_whole_and_can_be_driven)
{
    static const char *const files[] = {"tiles.track", "spline.track", "arena.track"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        const struct path path = paths_join(RELEASE, files[i]);
        expect_every_line(RELEASE, files[i],
                          shell_expect("driftty dump --format track --track '%s'", path.text));
        ck_assert_contains(shell_expect("driftty check '%s'", path.text), ": ok: ");
    }
}
END_TEST

START_TEST(every_seed_gives_the_same_track_and_the_same_race)
{
    static const char *const releases[] = {RELEASE, SECOND_RELEASE, THIRD_RELEASE};
    struct buffer now = {0};
    golden_seeds(&now);
    for (int i = 0; i < COUNT_OF(releases); i++) {
        const char *released = text_file_read(paths_join(releases[i], "seeds.txt").text);
        ck_assert_msg(strncmp(now.data, released, strlen(released)) == 0,
                      "a seed's track has changed since %s", releases[i]);
    }
    buffer_clear(&now);
    golden_races(&now);
    expect_every_line(RELEASE, "races.txt", now.data);
    expect_every_line(THIRD_RELEASE, "races.txt", now.data);
    buffer_free(&now);
}
END_TEST

/* Spins and oil put rivals in queues, which the golden races happen to be without. */
START_TEST(races_with_items_have_the_hashes_that_they_had)
{
    static const char *const hashes[] = {"8486a73431afdb30", "129157a43c0fba7a", "b3cdbedee1a9a1a1",
                                         "885d98a4e642a0c1", "2d1f55bc8a400d0a", "9622b76502fa2fe4",
                                         "abc4f01575a3d521", "4d57ad3ebfaa47ec"};
    const char *json = shell_expect("driftty sim --seed 1 --count 8 --items --format json");
    for (int i = 0; i < COUNT_OF(hashes); i++)
        ck_assert_contains(json, hashes[i]);
}

START_TEST(the_second_releases_replays_verify)
{
    shell_expect("driftty replay '%s/mixed.replay' --verify", SECOND_RELEASE);
    shell_expect("driftty replay '%s/room.replay' --verify", SECOND_RELEASE);
}

START_TEST(the_second_releases_settings_keep_their_values)
{
    static const char *const files[] = {"config.ini", "config-printed.ini"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        const char *printed =
            shell_expect("driftty config --config '%s/%s' 2>&1", SECOND_RELEASE, files[i]);
        ck_assert_ptr_null(strstr(printed, "driftty: "));
        ck_assert_contains(printed, "\ncar = muscle\n");
        ck_assert_contains(printed, "\nview = chase\n");
        ck_assert_contains(printed, "\nstyle = blocks\n");
    }
    expect_every_line(SECOND_RELEASE, "config-printed.ini",
                      shell_expect("driftty config --config '%s/%s'", SECOND_RELEASE, files[1]));
}

START_TEST(the_second_releases_records_are_listed_under_their_cars)
{
    install(SECOND_RELEASE, "records");
    expect_every_line(SECOND_RELEASE, "records.txt", shell_expect("driftty records"));
}

START_TEST(the_second_releases_ghost_is_found_for_its_car_and_holds_its_track)
{
    install(SECOND_RELEASE, "ghosts");
    struct track track, own;
    struct track_source source;
    struct ghost ghost;
    ck_assert(catalog_load_shipped("oval", &track, &error));
    ck_assert_msg(ghost_file_read(ghost_file_path(home_storage(), &track, CAR_RALLY).text, &ghost,
                                  &source, &error),
                  "%s", error.text);
    ck_assert(ghost.car == CAR_RALLY && ghost.rules_version == RULES_VERSION);
    ck_assert_str_eq(ghost.name, "Zoë");
    ck_assert_double_eq_tol(ghost.lap_time, 19.44, 0.005);
    const struct ghost_point *last = &ghost.points[ghost.point_count - 1];
    ck_assert_double_eq_tol(last->time, ghost.lap_time, 0.05);
    ck_assert_double_eq_tol(last->distance, track.length, 2);
    ck_assert(track_file_build("its track", &source, &own, &error));
    ck_assert(records_digest(&own) == records_digest(&track));
    source_free(&source);
    ghost_free(&ghost);
    track_free(&own);
    track_free(&track);
}

START_TEST(the_second_releases_career_goes_on_with_its_cup_and_its_streak)
{
    install(SECOND_RELEASE, "progress.career");
    struct career career = {0};
    struct error notice;
    ck_assert_msg(career_file_save(home_storage(), &career, &notice, &error), "%s", error.text);
    ck_assert_str_eq(notice.text, "");
    career = (struct career){0};
    ck_assert_msg(career_file_load(home_storage(), &career, &error), "%s", error.text);

    for (int lesson = 0; lesson < LESSONS; lesson++)
        ck_assert_int_eq(career.lessons[lesson], LESSON_SKIPPED);
    const struct goal goal = career_next_goal(&career);
    ck_assert(goal.kind == GOAL_CUP && goal.index == 0 && goal.round == 1);
    ck_assert_int_eq(career_setup(&career, goal, CAR_RALLY).plan.rules.models[0], CAR_DRIFTER);
    const struct rules rules = career_setup(&career, goal, CAR_RALLY).plan.rules;
    ck_assert_str_eq(roster_character(&rules, 1)->name, "Baron");
    ck_assert(!roster_is_top_rival(&rules, 1));
    static const int points[CAREER_CARS] = {7, 15, 8, 10, 9, 12};
    ck_assert_mem_eq(career.cups[0].standings.points[0], points, sizeof points);
    ck_assert_int_eq(daily_streak(&career.daily, (struct clock_date){"2026-12-25"}), 2);
    struct buffer result = {0};
    daily_write_result(daily_result(&career.daily, (struct clock_date){"2026-12-24"}), false,
                       &result);
    ck_assert_contains(result.data, "driftty daily 2026-12-24, ");
    ck_assert_contains(result.data, "\n6th of 6 in 1:53.32\nBest lap 36.33, drift 6,510\n");
    buffer_free(&result);
}

/* The same career after a daily on 25 December, when the clock was a year ahead. */
START_TEST(a_streak_that_the_second_release_lost_to_a_wrong_clock_is_recovered)
{
    install(SECOND_RELEASE, "records");
    text_file_write(home_storage()->career.text,
                    text_file_read(SECOND_RELEASE "/clock-ahead.career"));
    static const struct {
        struct clock_date today;
        int streak;
    } cases[] = {
        {{"2026-12-24"}, 2}, {{"2026-12-25"}, 2}, {{"2026-12-26"}, 3}, {{"2026-12-27"}, 1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct career career = {0};
        ck_assert_msg(career_file_load(home_storage(), &career, &error), "%s", error.text);
        daily_recover(&career.daily, cases[i].today, home_storage());
        ck_assert_int_eq(daily_streak(&career.daily, cases[i].today), cases[i].streak);
    }
}

START_TEST(the_third_releases_replays_verify)
{
    static const char *const names[] = {"hills", "bridge", "knockout", "room"};
    for (int i = 0; i < COUNT_OF(names); i++)
        shell_expect("driftty replay '%s/%s.replay' --verify", THIRD_RELEASE, names[i]);
}

START_TEST(the_third_releases_tracks_keep_their_heights_and_landmarks)
{
    static const char *const files[] = {"heights.track", "hills.track"};
    for (int i = 0; i < COUNT_OF(files); i++)
        expect_every_line(
            THIRD_RELEASE, files[i],
            shell_expect("driftty dump --format track --track '%s/%s'", THIRD_RELEASE, files[i]));
}

START_TEST(the_third_releases_settings_keep_their_values)
{
    static const char *const files[] = {"config-printed.ini", ZOE "/config.ini"};
    for (int i = 0; i < COUNT_OF(files); i++)
        expect_every_line(THIRD_RELEASE, files[i],
                          shell_expect("driftty config --config '%s/%s'", THIRD_RELEASE, files[i]));
}

START_TEST(the_third_releases_records_and_career_are_whole)
{
    install(THIRD_RELEASE, ZOE "/records");
    expect_every_line(THIRD_RELEASE, "records.txt", shell_expect("driftty records"));

    install(THIRD_RELEASE, ZOE "/progress.career");
    struct career career = {0};
    struct buffer written = {0};
    ck_assert_msg(career_file_load(home_storage(), &career, &error), "%s", error.text);
    shared_file_write(&career_file_kind, &career, &written);
    expect_every_line(THIRD_RELEASE, ZOE "/progress.career", written.data);
    buffer_free(&written);
}

START_TEST(the_third_releases_arcade_knows_its_visitors_and_their_laps)
{
    install(THIRD_RELEASE, "arcade");
    expect_every_line(THIRD_RELEASE, "visitors.txt", shell_expect("driftty visitors"));
    struct visitor zoe;
    ck_assert(visitor_find(visitor_hash("key", "ssh-ed25519 AAAAzoe"), &zoe));
    ck_assert_str_eq(zoe.name, "Zoe");
    expect_every_line(THIRD_RELEASE, "leaderboards.json",
                      shell_expect("SSH_ORIGINAL_COMMAND='records --format json' driftty --kiosk"));

    struct leaderboard daily;
    struct ghost ghost;
    ck_assert_msg(
        leaderboard_read(&daily, THIRD_RELEASE "/arcade/leaderboards/2026-12-31/lines.leaderboard",
                         &error),
        "%s", error.text);
    ck_assert_int_eq(leaderboard_find(&daily, zoe.id), 1);
    ck_assert_msg(
        ghost_file_read(leaderboard_ghost_path("2026-12-31", zoe.id).text, &ghost, NULL, &error),
        "%s", error.text);
    ck_assert_double_eq_tol(ghost.lap_time, leaderboard_seconds(&daily.lines[1]), 0.001);
    ck_assert(ghost.car == CAR_MUSCLE && ghost.look.paint == 2 && ghost.look.number == 96);
    ghost_free(&ghost);
    free(daily.lines);
}

START_TEST(the_third_releases_room_has_its_standings)
{
    struct buffer saved = {0};
    ck_assert(file_read(THIRD_RELEASE "/room.standings", 1024, &saved, NULL));
    struct room *room = room_new(1);
    room_load_standings(room, &saved);
    const struct lobby *lobby = room_lobby(room);
    ck_assert_int_eq(lobby->standing_count, 3);
    ck_assert_str_eq(lobby->standings[0].name, "Bob");
    ck_assert(lobby->standings[0].points == 15 && lobby->standings[0].wins == 1);
    ck_assert(lobby->standings[2].rival);
    room_free(room);
    buffer_free(&saved);
}

int main(void)
{
    return SUITE_RUN(
        the_third_releases_replays_verify,
        the_third_releases_tracks_keep_their_heights_and_landmarks,
        the_third_releases_settings_keep_their_values,
        the_third_releases_records_and_career_are_whole,
        the_third_releases_arcade_knows_its_visitors_and_their_laps,
        the_third_releases_room_has_its_standings,
        a_streak_that_the_second_release_lost_to_a_wrong_clock_is_recovered,
        the_second_releases_settings_keep_their_values,
        the_second_releases_records_are_listed_under_their_cars,
        the_second_releases_ghost_is_found_for_its_car_and_holds_its_track,
        the_second_releases_career_goes_on_with_its_cup_and_its_streak,
        the_second_releases_replays_verify, races_with_items_have_the_hashes_that_they_had,
        every_replay_verifies_and_plays_to_its_end,
        the_ghost_is_found_for_its_track_and_is_still_the_one_to_beat, every_record_is_listed,
        every_setting_keeps_its_value, every_track_is_read_whole_and_can_be_driven,
        every_seed_gives_the_same_track_and_the_same_race);
}
