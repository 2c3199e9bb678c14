#include "driftty/export/print.h"
#include "driftty/store/records.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "support/suite.h"
#include "support/text_file.h"

#define FIXTURE TEST_SOURCE_DIR "/tests/fixtures/format1.records"
#define FORMAT_2 TEST_SOURCE_DIR "/tests/fixtures/format2.records"
#define FORMAT_3 TEST_SOURCE_DIR "/tests/fixtures/format3.records"
#define SHEET "records/0000000000000001.records"

enum { GAMES = 20, KILLS = 25, SMALL_DISK_BYTES = 100 };

static const struct record_track harbour = {.digest = 1, .label = "Harbour"};
static struct storage storage = {{"records"}, {"ghosts"}, .max_tracks = STORAGE_MAX_TRACKS};
static struct record_outcome outcome;
static struct error error;

static struct record_result lap_of(double seconds)
{
    return (struct record_result){
        .plan.rules = {.laps = 3, .cars = 5, .players = 1},
        .values[RECORD_LAP] = seconds,
        .who = {.name = "Ada", .steering = "guided", .date = {"2026-04-01"}},
    };
}

static bool add(struct record_result result)
{
    return records_add(&storage, &harbour, &result, &outcome, &error);
}

static double best_lap(uint64_t digest)
{
    return records_best_lap(&storage, digest, CAR_CLASSIC, false).entry.value;
}

static int count_entries(int warnings_expected)
{
    struct warnings warnings = {0};
    struct record_list list = records_load(&storage, &warnings);
    ck_assert_int_eq(warnings.count, warnings_expected);
    int entries = 0;
    for (int i = 0; i < list.count; i++)
        for (int table = 0; table < list.tracks[i].table_count; table++)
            entries += list.tracks[i].tables[table].count;
    record_list_free(&list);
    return entries;
}

START_TEST(each_table_ranks_its_own_way_and_keeps_ten)
{
    struct record_result result = lap_of(0);
    for (int i = 0; i < RECORDS_KEPT + 2; i++) {
        result.values[RECORD_LAP] = 20 + i;
        result.values[RECORD_TIME] = 60;
        result.values[RECORD_DRIFT] = 100 + i;
        ck_assert(add(result));
        ck_assert_int_eq(outcome.ranks[RECORD_LAP], i < RECORDS_KEPT ? i + 1 : 0);
        ck_assert_int_eq(outcome.ranks[RECORD_TIME], outcome.ranks[RECORD_LAP]);
        ck_assert_int_eq(outcome.ranks[RECORD_DRIFT], 1);
    }
    ck_assert(outcome.previous[RECORD_DRIFT] == 110 && best_lap(1) == 20 && best_lap(2) == 0);
    ck_assert_int_eq(count_entries(0), 3 * RECORDS_KEPT);

    result.plan.rules.laps = 5;
    ck_assert(add(result));
    ck_assert(outcome.ranks[RECORD_TIME] == 1 && outcome.ranks[RECORD_LAP] == 0);
    result.plan.rules.items = true;
    ck_assert(add(result));
    ck_assert_int_eq(outcome.ranks[RECORD_LAP], 1);
}
END_TEST

START_TEST(each_car_has_its_own_tables_and_a_mixed_field_shares_only_the_laps)
{
    struct record_result result = lap_of(20);
    result.values[RECORD_TIME] = 60;
    rules_set_car(&result.plan.rules, CAR_DRIFTER);
    ck_assert(add(result));
    ck_assert_double_eq(best_lap(1), 0);
    result.plan.mixed = true;
    ck_assert(add(result));
    ck_assert(outcome.ranks[RECORD_LAP] == 2 && outcome.ranks[RECORD_TIME] == 1);
    ck_assert(add(lap_of(30)));
    ck_assert(outcome.ranks[RECORD_LAP] == 1 && best_lap(1) == 30);
    ck_assert_str_eq(strstr(text_file_read(SHEET), "track"),
                     strstr(text_file_read(FORMAT_2), "track"));
}

START_TEST(the_best_sectors_are_kept_from_every_result)
{
    struct record_result result = lap_of(20);
    result.sectors = (struct best_sectors){{5, 10, 15, 20}, {5, 5, 5, 5}};
    ck_assert(add(result));
    result = lap_of(21);
    result.sectors = (struct best_sectors){{4.5, 11, 17, 21}, {4.5, 6.5, 6, 4}};
    result.plan.rules.mode = MODE_KNOCKOUT;
    result.values[RECORD_KNOCKOUT] = 1500;
    ck_assert(add(result));
    ck_assert_str_eq(text_file_read(SHEET), text_file_read(FORMAT_3));
    ck_assert_int_eq(count_entries(0), 3);
    const struct best_sectors best = records_best_lap(&storage, 1, CAR_CLASSIC, false).sectors;
    ck_assert_double_eq(best.splits[0], 5);
    ck_assert_double_eq(best_sectors_sum(&best), 18.5);
}

START_TEST(the_second_format_names_each_car_after_the_classic)
{
    text_file_write(SHEET, text_file_read(FORMAT_2));
    ck_assert_int_eq(count_entries(0), 5);
    struct record_list list = records_load(&storage, NULL);
    struct buffer out = {0};
    records_print_text(&list.tracks[0], &out);
    records_print_json(&list.tracks[0], &out);
    ck_assert_contains(out.data, "Harbour\n  Best lap\n");
    ck_assert_contains(out.data, "Race time: drifter, 3 laps, 5 mixed, easy\n");
    ck_assert_contains(out.data, "\"car\":\"drifter\",\"mixed\":true}");
    buffer_free(&out);
    record_list_free(&list);
}

START_TEST(a_file_of_the_first_format_loses_nothing_when_it_is_added_to)
{
    text_file_write(SHEET, text_file_read(FIXTURE));
    ck_assert(add(lap_of(18)));
    ck_assert_int_eq(outcome.ranks[RECORD_LAP], 2);
    ck_assert_int_eq(count_entries(0), 5);
    ck_assert_contains(text_file_read(SHEET), "17.853 0 2026-03-01 guided Zoë \"\"Z\"\" #1");
}

START_TEST(a_table_that_has_lost_its_car_is_not_taken_for_the_classic)
{
    text_file_write(SHEET, "[records]\nformat=2\n[lap]\nrules=1\nitems=off\n"
                           "entry=9 0 2026-04-01 guided Ada\n[end]\n");
    ck_assert_int_eq(count_entries(1), 0);
}

START_TEST(the_first_format_lists_as_text_and_json)
{
    text_file_write(SHEET, text_file_read(FIXTURE));
    struct record_list list = records_load(&storage, NULL);
    ck_assert_int_eq(list.count, 1);
    struct buffer out = {0};
    records_print_text(&list.tracks[0], &out);
    ck_assert_contains(out.data, "     1     17.85  Zoë \"Z\" #1    2026-03-01  guided\n"
                                 "     2     18.20  Kim           2026-03-02  hold\n"
                                 "  Race time: 3 laps, 5 cars, hard, items");
    ck_assert_contains(out.data, "Pursuit: normal, rules version 0\n     1    4,200 (wave 5)  Kim");
    records_print_json(&list.tracks[0], &out);
    ck_assert_contains(out.data, "{\"format\":1,\"title\":\"Harbour\",\"digest\":\"0000000000000001"
                                 "\",\"tables\":[{\"kind\":\"lap\",\"rules\":1,\"items\":false,"
                                 "\"entries\":[{\"time\":17.853,\"name\":\"Zoë \\\"Z\\\" #1\",");
    ck_assert_contains(
        out.data, "[{\"score\":4200,\"wave\":5,\"name\":\"Kim\",\"date\":"
                  "\"2025-12-31\",\"steering\":\"point\"}],\"car\":\"classic\",\"mixed\":false}],"
                  "\"titles\":[\"Harbour\"]}\n");
    buffer_free(&out);
    record_list_free(&list);
}
END_TEST

START_TEST(entries_under_other_rules_are_kept_but_not_raced_against)
{
    text_file_write(SHEET, "[records]\nformat=1\n[lap]\nrules=9999\nitems=off\n"
                           "entry=5 0 2030-01-01 hold Future\n[end]");
    ck_assert(best_lap(1) == 0);
    ck_assert(add(lap_of(20)));
    ck_assert_int_eq(outcome.ranks[RECORD_LAP], 1);
    ck_assert_contains(text_file_read(SHEET), "5 0 2030-01-01 hold Future");
}
END_TEST

static bool finish_race(int index)
{
    struct record_result result = lap_of(20 + index);
    result.plan.rules.items = index % 2;
    return add(result);
}

START_TEST(games_that_finish_at_once_lose_no_entry)
{
    run_together(GAMES, finish_race);
    ck_assert_int_eq(count_entries(0), GAMES);
}
END_TEST

/* Each lap is faster than the last, and is sent down the pipe once it has been stored. */
static _Noreturn void add_for_ever(int pipe_end)
{
    for (int lap = (int)best_lap(1) - 1;; lap--)
        if (!add(lap_of(lap)) || write(pipe_end, &lap, sizeof lap) != sizeof lap)
            _exit(1);
}

START_TEST(a_kill_at_any_moment_loses_nothing_stored)
{
    ck_assert(add(lap_of(1e6)));
    for (int round = 0; round < KILLS; round++) {
        int ends[2], stored = 0;
        ck_assert_int_eq(pipe(ends), 0);
        const pid_t child = fork();
        ck_require(child >= 0, "cannot fork");
        if (child == 0)
            add_for_ever(ends[1]);
        close(ends[1]);
        ck_assert(read(ends[0], &stored, sizeof stored) == sizeof stored);
        usleep((useconds_t)round * 70);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        while (read(ends[0], &stored, sizeof stored) > 0)
            continue;
        close(ends[0]);
        ck_assert(best_lap(1) == stored || best_lap(1) == stored - 1);
        ck_assert_int_ge(count_entries(0), int_min(round + 2, RECORDS_KEPT));
    }
}
END_TEST

static bool add_to_full_disk(int index)
{
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){SMALL_DISK_BYTES, SMALL_DISK_BYTES});
    return !add(lap_of(1 + index)) && outcome.ranks[RECORD_LAP] == 0 &&
           strstr(error.text, "cannot save");
}

START_TEST(a_full_disk_loses_nothing_stored)
{
    text_file_write(SHEET, text_file_read(FIXTURE));
    run_together(1, add_to_full_disk);
    ck_assert_int_eq(count_entries(0), 4);
}
END_TEST

START_TEST(a_damaged_file_is_set_aside_and_what_is_legible_carries_on)
{
    char cut[256];
    text_copy(cut, sizeof cut, text_file_read(FIXTURE));
    *strstr(cut, "02 hold") = '\0';
    text_file_write(SHEET, cut);
    ck_assert_int_eq(count_entries(1), 1);
    ck_assert(add(lap_of(30)));
    ck_assert_contains(outcome.notice.text, SHEET ".damaged-1: ");
    ck_assert_int_eq(count_entries(0), 2);

    text_file_write(SHEET, "\x89PNG");
    ck_assert(add(lap_of(30)));
    ck_assert_str_eq(text_file_read(SHEET ".damaged-1"), cut);
    ck_assert_str_eq(text_file_read(SHEET ".damaged-2"), "\x89PNG");
}
END_TEST

START_TEST(a_cut_is_noticed_wherever_it_falls)
{
    struct buffer file = {0};
    buffer_add_text(&file, text_file_read(FIXTURE));
    for (file.size -= strlen("]\n"); file.size > 0; file.size--) {
        struct track_records stored = {0};
        ck_require(records_file_parse(&stored, &file, "f", NULL) == SHARED_FILE_DAMAGED, "%zu",
                   file.size);
        track_records_free(&stored);
    }
    buffer_free(&file);
}
END_TEST

START_TEST(a_file_of_endless_tables_is_given_up)
{
    struct buffer file = {0};
    buffer_add_text(&file, "[records]\nformat = 1\n");
    for (int i = 0; i < 100 * 1000; i++)
        buffer_printf(&file, "[lap]\nrules=%d\nitems=0\nentry=1 0 2030-01-01 a b\n", -(i / 10));
    struct track_records stored = {0};
    ck_assert(records_file_parse(&stored, &file, "f", &error) == SHARED_FILE_DAMAGED);
    ck_assert_str_eq(error.text, "f:80006: there are too many entries; the limit is 20000");
    track_records_free(&stored);
    buffer_free(&file);
}
END_TEST

START_TEST(a_newer_format_is_left_alone)
{
    static const char newer[] = "[records]\nformat = 4\nsomething else entirely";
    text_file_write(SHEET, newer);
    ck_assert(!add(lap_of(30)));
    ck_assert_contains(error.text, "newer driftty");
    ck_assert_str_eq(text_file_read(SHEET), newer);
    ck_assert(!file_exists(SHEET ".damaged-1"));
}
END_TEST

START_TEST(only_the_oldest_seeds_raced_once_make_room_and_it_is_said)
{
    storage.max_tracks = 5;
    struct record_result result = lap_of(20);
    ck_assert(add(result));
    static const int seeds[] = {2, 2, 3, 4, 5, 6};
    for (int i = 0; i < COUNT_OF(seeds); i++) {
        ck_assert_str_eq(outcome.notice.text, "");
        const struct record_track track = {(uint64_t)seeds[i], "seed", true};
        result.who.date.text[9]++;
        ck_assert(records_add(&storage, &track, &result, &outcome, &error));
    }
    ck_assert_contains(outcome.notice.text, "1 old seed raced only once");
    for (uint64_t digest = 1; digest <= 6; digest++)
        ck_assert((best_lap(digest) == 0) == (digest == 3));
}
END_TEST

START_TEST(past_a_limit_of_bytes_seeds_go_before_titled_tracks_however_often_raced)
{
    ck_assert(add(lap_of(20)));
    storage.max_bytes = 3 * file_folder_bytes("records");
    const struct record_result result = lap_of(20);
    for (int i = 0; i < 8; i++)
        ck_assert(records_add(&storage, &(struct record_track){2 + (uint64_t)i / 2, "seed", true},
                              &result, &outcome, &error));
    ck_assert_uint_le(file_folder_bytes("records"), storage.max_bytes);
    ck_assert(best_lap(1) > 0 && best_lap(2) == 0 && best_lap(4) > 0 && best_lap(5) > 0);
}
END_TEST

START_TEST(the_order_of_racing_decides_what_goes_with_its_ghosts_whatever_the_clock_said)
{
    storage.max_tracks = 3;
    static const char *const ghosts[] = {"ghosts/0000000000000001.ghost",
                                         "ghosts/0000000000000001-rally.ghost",
                                         "ghosts/0000000000000002.ghost"};
    for (int i = 0; i < COUNT_OF(ghosts); i++)
        text_file_write(ghosts[i], "a lap");
    static const struct clock_date dates[] = {
        {"2099-01-01"}, {"2026-04-01"}, {"1970-01-01"}, {"2026-04-02"}};
    for (int i = 0; i < COUNT_OF(dates); i++) {
        struct record_result result = lap_of(20);
        result.who.date = dates[i];
        ck_assert(records_add(&storage, &(struct record_track){(uint64_t)i + 1, "seed", true},
                              &result, &outcome, &error));
    }
    struct record_list list = records_load(&storage, NULL);
    ck_assert_int_eq(list.count, 3);
    for (int i = 0; i < list.count; i++)
        ck_assert_int_eq((int)list.tracks[i].track.digest, 4 - i);
    record_list_free(&list);
    ck_assert(!file_exists(ghosts[0]) && !file_exists(ghosts[1]) && file_exists(ghosts[2]));
}

static void expect_label_after(const char *name, bool generated, const char *label,
                               const char *labels)
{
    struct record_track track = {.digest = 1, .generated = generated};
    text_copy(track.label, sizeof track.label, name);
    const struct record_result result = lap_of(20);
    ck_assert(records_add(&storage, &track, &result, &outcome, &error));
    struct record_list list = records_load(&storage, NULL);
    ck_assert_str_eq(list.tracks[0].track.label, label);
    ck_assert_str_eq(records_print_labels(&list.tracks[0]).text, labels);
    record_list_free(&list);
}

START_TEST(a_road_keeps_every_name_that_it_was_raced_under)
{
    expect_label_after("seed 2", true, "seed 2", "seed 2");
    expect_label_after("seed 27", true, "seed 27", "seed 2 = seed 27");
    expect_label_after("seed 2", true, "seed 2", "seed 2 = seed 27");
    expect_label_after("A", false, "A", "A = seed 2 = seed 27");
    expect_label_after("seed 7", true, "A", "A = seed 2 = seed 27 = seed 7");
    expect_label_after("B", false, "B", "B = A = seed 2 = seed 27 = seed 7");
    expect_label_after("C", false, "C", "C = B = A = seed 2 = seed 27 = seed 7");
    expect_label_after("D", false, "D", "D = C = B = A = seed 2 = seed 27");
    expect_label_after("seed 9", true, "D", "D = C = B = A = seed 2 = seed 9");

    struct record_list list = records_load(&storage, NULL);
    struct buffer out = {0};
    records_print_json(&list.tracks[0], &out);
    ck_assert_contains(out.data, "\"title\":\"D\",");
    ck_assert_contains(out.data, "],\"titles\":[\"D\",\"C\",\"B\",\"A\",\"seed 2\",\"seed 9\"]}");
    buffer_free(&out);
    record_list_free(&list);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_order_of_racing_decides_what_goes_with_its_ghosts_whatever_the_clock_said,
                     each_table_ranks_its_own_way_and_keeps_ten,
                     the_best_sectors_are_kept_from_every_result,
                     each_car_has_its_own_tables_and_a_mixed_field_shares_only_the_laps,
                     the_second_format_names_each_car_after_the_classic,
                     a_table_that_has_lost_its_car_is_not_taken_for_the_classic,
                     a_file_of_the_first_format_loses_nothing_when_it_is_added_to,
                     the_first_format_lists_as_text_and_json,
                     entries_under_other_rules_are_kept_but_not_raced_against,
                     games_that_finish_at_once_lose_no_entry,
                     a_kill_at_any_moment_loses_nothing_stored, a_full_disk_loses_nothing_stored,
                     a_damaged_file_is_set_aside_and_what_is_legible_carries_on,
                     a_cut_is_noticed_wherever_it_falls, a_newer_format_is_left_alone,
                     a_file_of_endless_tables_is_given_up,
                     past_a_limit_of_bytes_seeds_go_before_titled_tracks_however_often_raced,
                     only_the_oldest_seeds_raced_once_make_room_and_it_is_said,
                     a_road_keeps_every_name_that_it_was_raced_under);
}
