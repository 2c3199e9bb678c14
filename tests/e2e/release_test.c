/* What each release wrote still opens whole. Its program made every file in its folder, so none
 * may be edited or made again: when a test here fails, the fault is in the code. */
#include "driftty/os/file.h"
#include "driftty/replay/playback.h"
#include "driftty/store/ghost_file.h"
#include "driftty/store/replay_file.h"
#include "support/golden.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

#define RELEASE TEST_SOURCE_DIR "/tests/fixtures/release-1.0.0"
#define SECOND_RELEASE TEST_SOURCE_DIR "/tests/fixtures/release-1.1.0"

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
        const struct events *events = playback_events(playback);
        for (int i = 0; i < events->count; i++)
            count += events->list[i].kind == kind;
    }
    ck_assert(playback_world(playback)->over);
    playback_free(playback);
    return count;
}

/* Later releases may add lines, reword comments and write a newer format. */
static void expect_every_line(const char *fixture, const char *text)
{
    struct buffer stored = {0}, wanted = {0}, lines = {0};
    ck_assert(file_read(paths_join(RELEASE, fixture).text, 1 << 20, &stored, &error));
    ck_assert_uint_gt(stored.size, 0);
    buffer_printf(&lines, "\n%s", text);
    const char *rest = lines.data;
    for (const char *line = strtok(stored.data, "\n"); line; line = strtok(NULL, "\n")) {
        if (*line == ';' || strcmp(line, "format = 1") == 0)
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

static void install(const char *folder)
{
    shell_expect("mkdir -p .local/share/driftty/%s && cp '%s/%s'/* .local/share/driftty/%s", folder,
                 RELEASE, folder, folder);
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
    install("ghosts");
    struct replay replay = load_replay("trial.replay");
    struct track track;
    struct ghost ghost;
    ck_assert(replay_build_track(&replay, &track, &error));
    ck_assert_msg(ghost_file_load(&ghost, &track, CAR_CLASSIC, &error), "%s", error.text);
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
    install("records");
    expect_every_line("records.txt", shell_expect("driftty records"));
}
END_TEST

START_TEST(every_setting_keeps_its_value)
{
    static const char *const files[] = {"config.ini", "config-printed.ini"};
    for (int i = 0; i < COUNT_OF(files); i++)
        expect_every_line(files[i],
                          shell_expect("driftty config --config '%s/%s'", RELEASE, files[i]));
}
END_TEST

START_TEST(every_track_is_read_whole_and_can_be_driven)
{
    static const char *const files[] = {"tiles.track", "spline.track", "arena.track"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        const struct path path = paths_join(RELEASE, files[i]);
        expect_every_line(files[i],
                          shell_expect("driftty dump --format track --track '%s'", path.text));
        ck_assert_contains(shell_expect("driftty check '%s'", path.text), ": ok: ");
    }
}
END_TEST

START_TEST(every_seed_gives_the_same_track_and_the_same_race)
{
    struct buffer now = {0};
    golden_seeds(&now);
    const char *released = text_file_read(RELEASE "/seeds.txt");
    ck_assert_msg(strncmp(now.data, released, strlen(released)) == 0, "a seed's track has changed");
    buffer_clear(&now);
    golden_races(&now);
    expect_every_line("races.txt", now.data);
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

START_TEST(the_second_releases_cars_rooms_and_layouts_are_as_they_were)
{
    shell_expect("driftty replay '%s/mixed.replay' --verify", SECOND_RELEASE);
    shell_expect("driftty replay '%s/room.replay' --verify", SECOND_RELEASE);
    struct buffer now = {0};
    golden_seeds(&now);
    const char *released = text_file_read(SECOND_RELEASE "/seeds.txt");
    ck_assert_msg(strncmp(now.data, released, strlen(released)) == 0, "a seed's track has changed");
    buffer_free(&now);
}

int main(void)
{
    return SUITE_RUN(
        the_second_releases_cars_rooms_and_layouts_are_as_they_were,
        races_with_items_have_the_hashes_that_they_had, every_replay_verifies_and_plays_to_its_end,
        the_ghost_is_found_for_its_track_and_is_still_the_one_to_beat, every_record_is_listed,
        every_setting_keeps_its_value, every_track_is_read_whole_and_can_be_driven,
        every_seed_gives_the_same_track_and_the_same_race);
}
