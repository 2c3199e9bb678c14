#include "driftty/store/replay_file.h"

#include <limits.h>
#include <stdlib.h>
#include <time.h>

#include "driftty/base/text.h"
#include "support/recorded_race.h"
#include "support/suite.h"
#include "support/text_file.h"

enum { NOON_2_JANUARY_1970 = 36 * 60 * 60, GAMES = 8 };

static struct error error;
static struct recorded_race *recorded;
static struct replay replay; /* borrows from the recording */

static void record(int ticks)
{
    setenv("TZ", "UTC0", 1);
    tzset();
    recorded =
        recorded_race_new(NULL, (struct rules){.laps = 1, .cars = 2, .players = 1, .seed = 7});
    replay = *recorded_race_run(recorded, ticks);
    replay.date = NOON_2_JANUARY_1970;
}

static const char *save(void)
{
    static char name[REPLAY_NAME_SIZE];
    ck_assert_msg(replay_folder_save(home_storage(), &replay, name, &error), "%s", error.text);
    return name;
}

START_TEST(the_list_gives_the_result_without_playing_it)
{
    record(INT_MAX);
    ck_assert(replay_folder_keep_last(home_storage(), &replay, &error));
    struct replay_list list = replay_folder_list(home_storage());
    ck_assert_int_eq(list.count, 1);
    const struct replay_entry *entry = &list.entries[0];
    const struct world *world = &recorded->race->world;
    ck_assert(entry->last && !entry->damaged && entry->car_state == CAR_FINISHED);
    ck_assert_str_eq(entry->driver, "Ada");
    ck_assert_int_eq(entry->place, world->progress[0].place);
    ck_assert_int_eq(entry->score, world->drifts[0].score);
    ck_assert_double_eq_tol(entry->best_lap, world->progress[0].lap_times[0], 1e-6);
    free(list.entries);
}

START_TEST(the_last_race_comes_first_then_the_newest_then_the_damaged)
{
    record(10);
    ck_assert(replay_folder_keep_last(home_storage(), &replay, &error) &&
              replay_folder_keep_last(home_storage(), &replay, &error));
    save();
    replay.date += 60;
    save();
    text_file_write(replay_folder_path(home_storage(), "0.replay").text, "nonsense");

    struct replay_list list = replay_folder_list(home_storage());
    ck_assert_int_eq(list.count, 4);
    ck_assert_str_eq(list.entries[0].name, "last.replay");
    ck_assert_str_eq(list.entries[1].name, "1970-01-02-1201-seed-7-race.replay");
    ck_assert(!list.entries[2].damaged && list.entries[3].damaged);
    free(list.entries);
}

START_TEST(the_latest_save_comes_first_though_the_clock_went_back)
{
    record(10);
    save();
    replay.date -= 60;
    const char *latest = save();
    struct replay_list list = replay_folder_list(home_storage());
    ck_assert_str_eq(list.entries[0].name, latest);
    free(list.entries);
}

START_TEST(a_title_cannot_steer_the_file_name)
{
    record(10);
    text_copy(replay.source.title, sizeof replay.source.title, "../../Côte $(d'Or)");
    ck_assert_str_eq(save(), "1970-01-02-1200-c-te-d-or-race.replay");
    ck_assert_str_eq(save(), "1970-01-02-1200-c-te-d-or-race-2.replay");
}

static bool save_from_another_game(int index)
{
    (void)index;
    return replay_folder_save(home_storage(), &replay, (char[REPLAY_NAME_SIZE]){0}, NULL);
}

START_TEST(games_that_save_at_once_lose_nothing)
{
    record(10);
    run_together(GAMES, save_from_another_game);
    struct replay_list list = replay_folder_list(home_storage());
    ck_assert_int_eq(list.count, GAMES);
    free(list.entries);
}

START_TEST(a_deleted_replay_is_gone)
{
    record(10);
    const char *name = save();
    ck_assert(replay_folder_delete(home_storage(), name, &error));
    ck_assert(!replay_folder_delete(home_storage(), name, &error));
    ck_assert_contains(error.text, "cannot delete it");
}

int main(void)
{
    return SUITE_RUN(the_latest_save_comes_first_though_the_clock_went_back,
                     the_list_gives_the_result_without_playing_it,
                     the_last_race_comes_first_then_the_newest_then_the_damaged,
                     a_title_cannot_steer_the_file_name, games_that_save_at_once_lose_nothing,
                     a_deleted_replay_is_gone);
}
