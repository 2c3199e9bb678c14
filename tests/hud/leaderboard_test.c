#include "driftty/hud/hud.h"

#include "support/suite.h"
#include "support/view_rig.h"

static struct gaps gaps;
static int columns = 18;

static const char *leaderboard(struct view_rig *rig, int rows)
{
    grid_resize(&rig->grid, columns, rows);
    grid_clear(&rig->grid, (struct pen){0});
    leaderboard_draw(&rig->grid, &rig->scene, &gaps);
    return view_rig_text(rig);
}

/* Each car is ahead of the next on the road, and behind it on score. */
static struct view_rig *strung_out(struct rules rules)
{
    struct view_rig *rig = view_rig_new(NULL, rules);
    for (int car = 0; car < rules.cars; car++) {
        rig->world->progress[car].distance = 100 - car;
        rig->world->drifts[car].score = 600 * car;
    }
    return rig;
}

START_TEST(it_is_sorted_by_score_in_drift_mode_unless_told_otherwise)
{
    struct view_rig *rig = strung_out((struct rules){.mode = MODE_DRIFT, .cars = 3});
    ck_assert_contains(leaderboard(rig, 4),
                       "1 G Green    1,200\n2 B Blue       600\n3 @ You          0\n");
    rig->options.order = VIEW_ORDER_PLACE;
    ck_assert_contains(leaderboard(rig, 4),
                       "1 @ You          0\n2 B Blue       600\n3 G Green    1,200\n");
    view_rig_free(rig);
}
END_TEST

START_TEST(short_of_rows_it_keeps_the_leader_and_the_neighbours)
{
    struct view_rig *rig = strung_out((struct rules){.mode = MODE_DRIFT, .cars = 12});
    rig->options.order = VIEW_ORDER_PLACE;
    rig->scene.follow[0] = 7;
    ck_assert_str_eq(leaderboard(rig, 7), "POS          DRIFT\n"
                                          " 1 @ You         0\n"
                                          "  .. 5 more\n"
                                          " 7 O Orange  3,600\n"
                                          " 8 C Cyan    4,200\n"
                                          " 9 V Violet  4,800\n"
                                          "  .. 3 more\n");
    view_rig_free(rig);
}
END_TEST

START_TEST(a_lone_driver_sees_the_latest_laps)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.mode = MODE_TRIAL, .laps = 9});
    rig->world->progress[0] = (struct progress){.laps = 4, .lap_times = {20, 19, 17.5, 18}};
    ck_assert_contains(leaderboard(rig, 4), "TIME\n3 best       17.50\n4            18.00\ndrift");
    view_rig_free(rig);
}
END_TEST

START_TEST(every_car_has_a_row_or_is_counted_in_a_mark)
{
    enum { CARS = 12, ROWS_FOR_ANY_GAPS = 6 };
    for (int pair = 0; pair < CARS * CARS; pair++) {
        bool followed[CARS] = {0};
        followed[pair / CARS] = followed[pair % CARS] = true;
        for (int most = ROWS_FOR_ANY_GAPS; most <= CARS; most++) {
            const struct leaderboard_rows rows = leaderboard_fit(followed, CARS, most);
            int next = 0;
            for (int i = 0; i < rows.count; i++) {
                ck_assert_int_eq(rows.list[i].rank, next);
                next += rows.list[i].hidden ? rows.list[i].hidden : 1;
            }
            ck_assert_int_eq(next, CARS);
            ck_assert_int_eq(rows.count, most);
        }
    }
}
END_TEST

/* The leader covers 20 m in one second and 60 m in the next, so a gap in metres would mislead. */
static void drive_two_cars(struct view_rig *rig, int delay_ticks)
{
    for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++) {
        rig->world->tick = COUNTDOWN_TICKS + tick;
        for (int car = 0; car < 2; car++)
            if (tick >= car * delay_ticks)
                rig->world->progress[car].distance +=
                    ((tick - car * delay_ticks) / TICKS_PER_SECOND % 2 ? 60 : 20) * TICK_S;
        gaps_observe(&gaps, rig->world);
    }
}

START_TEST(a_race_shows_gaps_in_seconds_and_the_drift_score_where_it_fits)
{
    struct view_rig *rig = strung_out((struct rules){.cars = 2});
    rig->world->progress[1].distance = rig->world->progress[0].distance;
    drive_two_cars(rig, TICKS_PER_SECOND * 5 / 2);
    ck_assert_str_eq(leaderboard(rig, 3), "POS            GAP\n"
                                          "1 @ You          -\n"
                                          "2 B Blue      +2.5\n");
    columns = 24;
    ck_assert_contains(leaderboard(rig, 3), "2 B Blue     +2.5    600\n");

    gaps = (struct gaps){0};
    gaps_observe(&gaps, rig->world);
    ck_assert_double_eq_tol(gaps_seconds(&gaps, rig->world, 1, 0), 2.5, 0.5);
    for (int car = 0; car < 2; car++)
        rig->world->progress[car] =
            (struct progress){CAR_FINISHED, .laps = 3, .lap_began = 40 + 1.2 * car};
    ck_assert_contains(leaderboard(rig, 3), "+1.2");
    ck_assert_ptr_null(strchr(leaderboard(rig, 3), '*')); /* that marks the one to beat */
    ck_assert_contains(leaderboard(rig, 3), "1#");
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_race_shows_gaps_in_seconds_and_the_drift_score_where_it_fits,
                     it_is_sorted_by_score_in_drift_mode_unless_told_otherwise,
                     short_of_rows_it_keeps_the_leader_and_the_neighbours,
                     a_lone_driver_sees_the_latest_laps,
                     every_car_has_a_row_or_is_counted_in_a_mark);
}
