/* The order of a leaderboard's lines, its file, and which laps count. */
#include "driftty/career/leaderboards.h"

#include <stdio.h>
#include <stdlib.h>

#include "driftty/base/text.h"
#include "driftty/career/daily.h"
#include "driftty/store/ghost_file.h"
#include "store/container.h"
#include "support/suite.h"
#include "support/visitors.h"

#define DAY "2030-01-31"

/* "2 1<2 3": the visitors in order, each with whoever has beaten them. */
static const char *lines_of(const char *name)
{
    static struct buffer text;
    struct leaderboard leaderboard;
    ck_assert(leaderboard_load(&leaderboard, name, NULL));
    buffer_clear(&text);
    for (int i = 0; i < leaderboard.count; i++) {
        buffer_printf(&text, "%s%d", i ? " " : "", (int)leaderboard.lines[i].visitor);
        if (leaderboard.lines[i].beaten_by)
            buffer_printf(&text, "<%d", (int)leaderboard.lines[i].beaten_by);
    }
    free(leaderboard.lines);
    return buffer_text(&text);
}

static struct path file_of_lines(void)
{
    return paths_join(paths_parent(leaderboard_ghost_path(DAY, 0).text).text, "lines.leaderboard");
}

START_TEST(a_person_has_one_line_and_only_those_who_are_passed_are_beaten)
{
    const double laps[] = {20, 21, 21, 23};
    for (int i = 0; i < COUNT_OF(laps); i++)
        visitors_add_lap(DAY, (uint64_t)i + 1, laps[i]);
    visitors_add_lap(DAY, 1, 25);
    ck_assert_str_eq(lines_of(DAY), "1 2 3 4");
    visitors_add_lap(DAY, 3, 20.5);
    ck_assert_str_eq(lines_of(DAY), "1 3 2<3 4");
    visitors_add_lap(DAY, 5, 22);
    ck_assert_str_eq(lines_of(DAY), "1 3 2<3 5 4<5");
    ck_assert(leaderboard_update(DAY, 2, NULL));
    ck_assert_str_eq(lines_of(DAY), "1 3 2 5 4<5");
    ck_assert(leaderboards_update(5, true, NULL));
    ck_assert_str_eq(lines_of(DAY), "1 3 2 4");
}
END_TEST

START_TEST(a_damaged_file_is_made_again_and_a_newer_one_left_alone)
{
    visitors_add_lap(DAY, 1, 22);
    visitors_add_lap(DAY, 2, 21);
    ck_assert(file_save(file_of_lines().text, "driftty lead", 12, NULL));
    ck_assert_str_eq(lines_of(DAY), "2 1");

    struct buffer file = {0};
    container_begin(&(struct container_kind){.noun = "leaderboard", .format = 2}, &file);
    ck_assert(container_end_and_save(&file, file_of_lines().text, NULL));
    struct leaderboard leaderboard;
    struct error error;
    ck_assert(!leaderboard_update(DAY, 1, NULL));
    ck_assert(!leaderboard_load(&leaderboard, DAY, &error));
    ck_assert_contains(error.text, "format 2");
}
END_TEST

START_TEST(a_new_daily_deletes_the_oldest_past_the_limit)
{
    visitors_add_lap("oval", 1, 20);
    visitors_add_lap("1980-01-01", 1, 20);
    for (int year = 1; year < LEADERBOARD_MAX_DAILIES; year++) {
        struct clock_date day;
        snprintf(day.text, sizeof day.text, "%d-01-01", 1980 + year);
        paths_make_folder(paths_parent(leaderboard_ghost_path(day.text, 1).text).text, NULL);
    }
    visitors_add_lap("1970-01-01", 2, 20); /* by a clock that is wrong */
    ck_assert_str_eq(lines_of("1970-01-01"), "2");
    ck_assert(!file_exists(leaderboard_ghost_path("1980-01-01", 1).text));
    visitors_add_lap(DAY, 1, 20);
    struct file_list names = leaderboards_list();
    ck_assert_int_eq(names.count, LEADERBOARD_MAX_DAILIES + 1);
    ck_assert_str_eq(names.names[0], "1981-01-01");
    file_list_free(&names);
}
END_TEST

START_TEST(format_1_is_read)
{
    struct leaderboard read;
    ck_assert(leaderboard_read(&read, TEST_SOURCE_DIR "/tests/fixtures/format1.leaderboard", NULL));
    ck_assert_int_eq(read.count, 2);
    ck_assert(read.lines[0].visitor == 0x0123456789abcdef && read.lines[0].milliseconds == 17850);
    ck_assert(read.lines[0].car == 1 && read.lines[1].beaten_by == read.lines[0].visitor);
    free(read.lines);
}
END_TEST

/* The autopilot drives one lap, which is then passed off as a person's. */
static void drive(struct race_session *session, struct race_setup setup)
{
    setup.plan.rules.laps = setup.plan.rules.cars = 1;
    setup.fixed_laps = true;
    struct track track;
    ck_assert(race_setup_load_track(&setup, &track, NULL));
    race_session_start(session, &setup, &track);
    race_session_record(session);
    while (!race_players_done(session->race))
        race_session_step(session, NULL);
    race_session_finish(session);
    session->race->assisted = false;
}

static int enter(const struct race_session *session, uint64_t visitor)
{
    int rank = -1;
    ck_assert(leaderboards_enter(session, visitor, &rank, NULL));
    return rank;
}

START_TEST(a_lap_counts_on_the_shipped_road_with_no_autopilot_or_items)
{
    static struct race_session session;
    struct leaderboard_track oval;
    ck_assert(leaderboard_track_load(&oval, "oval"));
    oval.setup.plan.rules.mode = MODE_RACE;
    drive(&session, oval.setup);
    session.race->assisted = true;
    ck_assert_int_eq(enter(&session, 1), 0);
    session.race->assisted = false;
    session.race->plan.rules.items = true;
    ck_assert_int_eq(enter(&session, 1), 0);
    session.race->plan.rules.items = false;
    text_copy(session.setup.track, sizeof session.setup.track, "harbour");
    ck_assert_int_eq(enter(&session, 1), 0);
    session.setup = oval.setup;
    ck_assert_int_eq(enter(&session, 1), 1);
    ck_assert_int_eq(enter(&session, 1), 0);
    ck_assert_int_eq(enter(&session, 2), 2);

    struct ghost ghost;
    ck_assert(
        ghost_file_read(leaderboard_ghost_path(oval.leaderboard, 1).text, &ghost, NULL, NULL));
    ck_assert_double_eq_tol(ghost.lap_time, laps_best_time(session.race->world.progress), 1e-5);
    ck_assert_double_ge(ghost.points[ghost.point_count - 1].distance, oval.track.length - 1);
    ghost_free(&ghost);

    oval.setup.reverse = true;
    drive(&session, oval.setup);
    ck_assert_int_eq(enter(&session, 3), 0);
    track_free(&oval.track);
    race_session_free(&session);
}
END_TEST

START_TEST(a_daily_takes_only_its_own_car_and_closes_with_its_day)
{
    static struct race_session session;
    struct race_setup setup = daily_setup((struct clock_date){"2020-01-31"});
    drive(&session, setup);
    ck_assert_int_eq(enter(&session, 1), 1);
    session.race->plan.rules.mode = MODE_TRIAL;
    ck_assert_int_eq(enter(&session, 2), 0);

    setup = daily_setup(clock_today());
    setup.plan.rules.mode = MODE_TRIAL;
    drive(&session, setup);
    ck_assert_int_eq(enter(&session, 1), 1);
    session.race->plan.rules.models[0] = CAR_CLASSIC;
    ck_assert_int_eq(enter(&session, 2), 0);
    race_session_free(&session);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_person_has_one_line_and_only_those_who_are_passed_are_beaten,
                     a_damaged_file_is_made_again_and_a_newer_one_left_alone,
                     a_new_daily_deletes_the_oldest_past_the_limit, format_1_is_read,
                     a_lap_counts_on_the_shipped_road_with_no_autopilot_or_items,
                     a_daily_takes_only_its_own_car_and_closes_with_its_day);
}
