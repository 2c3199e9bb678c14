#include "driftty/store/ghost_file.h"

#include <limits.h>

#include "driftty/os/file.h"
#include "driftty/os/paths.h"
#include "store/container.h"
#include "support/recorded_race.h"
#include "support/suite.h"
#include "support/text_file.h"

static struct error error;
static struct ghost loaded;
static enum car_kind car;

static const struct track *track_of(uint64_t seed)
{
    static struct recorded_race *races[2];
    if (!races[seed])
        races[seed] = recorded_race_new(NULL, (struct rules){.laps = 1, .cars = 1, .seed = seed});
    return &races[seed]->track;
}

static void save(double lap_time)
{
    struct ghost_point points[] = {{0, -8, {{100, 15}, 0}},
                                   {0.05, -7.5, {{100.5, 14.25}, -3.1}},
                                   {lap_time, 840, {{-30, 2}, 3}}};
    const struct ghost ghost = {RULES_VERSION, lap_time, points, COUNT_OF(points),
                                car,           "Ada",    {3, 27}};
    ck_assert_msg(ghost_file_save(ghost_file_path(home_storage(), track_of(0), ghost.car).text,
                                  &ghost, track_of(0), &error),
                  "%s", error.text);
}

static double stored_lap(uint64_t seed)
{
    ghost_free(&loaded);
    ck_assert_msg(
        ghost_file_load(ghost_file_path(home_storage(), track_of(seed), car).text, &loaded, &error),
        "%s", error.text);
    return loaded.lap_time;
}

static struct path only_file(const char *extension)
{
    const struct path folder = paths_user(PATH_DATA, "ghosts");
    struct file_list files = file_list(folder.text, extension);
    ck_assert_int_eq(files.count, 1);
    const struct path path = paths_join(folder.text, files.names[0]);
    file_list_free(&files);
    return path;
}

static void expect_the_saved_points(void)
{
    ck_assert_int_eq(loaded.point_count, 3);
    ck_assert_double_eq_tol(loaded.points[1].time, 0.05, 1e-4);
    ck_assert_double_eq_tol(loaded.points[1].pose.at.y, 14.25, 0.01);
    ck_assert_double_eq_tol(loaded.points[1].pose.heading, -3.1, 0.002);
    ck_assert_double_eq_tol(loaded.points[2].distance, 840, 0.01);
}

START_TEST(each_track_keeps_only_its_best_lap)
{
    ck_assert_double_eq(stored_lap(0), 0);
    save(20);
    save(21);
    ck_assert_double_eq_tol(stored_lap(0), 20, 1e-6);
    save(19.123456);
    ck_assert_double_eq_tol(stored_lap(0), 19.123456, 1e-6);
    expect_the_saved_points();
    ck_assert(loaded.look.paint == 3 && loaded.look.number == 27);
    ck_assert_double_eq(stored_lap(1), 0);
}

START_TEST(a_damaged_ghost_is_reported_and_set_aside)
{
    save(20);
    text_file_write(only_file(".ghost").text, "driftty ghost\n\1 and then some nonsense");
    ck_assert(!ghost_file_load(ghost_file_path(home_storage(), track_of(0), CAR_CLASSIC).text,
                               &loaded, &error));
    ck_assert_contains(error.text, "the ghost is cut short or has been changed");
    ck_assert_int_eq(loaded.point_count, 0);

    save(25);
    ck_assert_double_eq_tol(stored_lap(0), 25, 1e-6);
    ck_assert_contains(text_file_read(only_file(".damaged-1").text), "nonsense");
}

START_TEST(each_car_has_its_own_ghost)
{
    for (car = 0; car < CAR_MODELS; car++) {
        ck_assert_double_eq(stored_lap(0), 0);
        save(20 + car);
    }
    for (car = 0; car < CAR_MODELS; car++) {
        ck_assert_double_eq_tol(stored_lap(0), 20 + car, 1e-6);
        ck_assert_int_eq(loaded.car, car);
    }
}

static void expect_the_fixture_to_open(const char *path)
{
    struct buffer file = {0};
    save(20);
    ck_assert(file_read(path, INT_MAX, &file, &error));
    ck_assert(file_save(only_file(".ghost").text, file.data, file.size, &error));
    ck_assert_double_eq_tol(stored_lap(0), 17.5, 1e-6);
    expect_the_saved_points();
    ck_assert_int_eq(loaded.car, car);
    buffer_free(&file);
}

START_TEST(a_format_1_ghost_opens)
{
    expect_the_fixture_to_open(TEST_SOURCE_DIR "/tests/fixtures/format1.ghost");
}

START_TEST(a_format_2_ghost_opens)
{
    car = CAR_RALLY;
    expect_the_fixture_to_open(TEST_SOURCE_DIR "/tests/fixtures/format2.ghost");
    ck_assert_str_eq(loaded.name, "Ada");
    ck_assert(loaded.look.paint == 0 && loaded.look.number == 0);
}

START_TEST(a_format_3_ghost_opens)
{
    car = CAR_RALLY;
    expect_the_fixture_to_open(TEST_SOURCE_DIR "/tests/fixtures/format3.ghost");
    ck_assert(loaded.look.paint == 3 && loaded.look.number == 27);
}

START_TEST(a_ghost_of_a_newer_format_is_left_as_it_is)
{
    save(20);
    struct buffer newer = {0};
    container_begin(&(struct container_kind){.noun = "ghost", .format = 4}, &newer);
    container_end(&newer);
    ck_assert(file_save(only_file(".ghost").text, newer.data, newer.size, &error));
    buffer_free(&newer);

    const struct ghost ghost = {RULES_VERSION, 25, &(struct ghost_point){0}, 1, car, "", {0}};
    ck_assert(!ghost_file_save(ghost_file_path(home_storage(), track_of(0), ghost.car).text, &ghost,
                               track_of(0), &error));
    ck_assert_contains(error.text, "in format 4");
    ck_assert(!ghost_file_load(ghost_file_path(home_storage(), track_of(0), CAR_CLASSIC).text,
                               &loaded, &error));
    ck_assert_contains(error.text, "in format 4");
}
END_TEST

int main(void)
{
    return SUITE_RUN(each_track_keeps_only_its_best_lap, a_damaged_ghost_is_reported_and_set_aside,
                     each_car_has_its_own_ghost, a_format_1_ghost_opens, a_format_2_ghost_opens,
                     a_format_3_ghost_opens, a_ghost_of_a_newer_format_is_left_as_it_is);
}
