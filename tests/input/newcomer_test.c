/* What someone gets who does only what the line of keys says. The newcomers benchmark has the same
 * over many more roads. */
#include "driftty/session/race_setup.h"
#include "driftty/store/catalog.h"
#include "support/model_newcomer.h"
#include "support/suite.h"
#include "support/tracks.h"

static const struct race_plan ONE_LAP = {
    .rules = {.laps = 1, .cars = 1, .players = 1, .seed = 1, .models = {CAR_DRIFTER}}};

static struct newcomer_result lap(const struct track *track, enum newcomer_habit habit, double lead)
{
    return newcomer_run((struct newcomer){habit, lead}, track, &ONE_LAP, NULL);
}

START_TEST(one_press_at_any_fair_moment_takes_each_long_bend_of_the_oval)
{
    struct track track;
    ck_assert(catalog_load_shipped("oval", &track, NULL));
    for (int tenths = 3; tenths <= 18; tenths += 3) {
        const struct newcomer_result result = lap(&track, NEWCOMER_PRESSES, tenths / 10.0);
        ck_assert_msg(result.race.finished && result.race.wall_hits == 0, "%d tenths", tenths);
    }
    track_free(&track);
}
END_TEST

START_TEST(both_habits_get_round_every_kind_of_road_and_skill_still_pays)
{
    for (enum newcomer_habit habit = NEWCOMER_PRESSES; habit <= NEWCOMER_HOLDS; habit++) {
        int hits = 0, bends = 0;
        double time = 0, skilled_time = 0;
        for (int i = 0; i < 2 * (LAYOUTS + 1); i++) {
            struct track track;
            ck_assert(tracks_of_group((enum layout)(i / 2), i, i % 2, &track));
            const struct newcomer_result result = lap(&track, habit, NEWCOMER_LEAD_S);
            ck_assert_msg(result.race.finished && result.race.rescues == 0, "road %d", i);
            hits += result.race.wall_hits;
            bends += result.bends;
            time += result.race.time;
            skilled_time += model_racer_run(&(struct model_racer){.skill = MODEL_SKILLED}, &track,
                                            &ONE_LAP, NULL)
                                .time;
            track_free(&track);
        }
        ck_assert_int_lt(4 * hits, bends);
        ck_assert_double_lt(skilled_time, 0.9 * time);
    }
}
END_TEST

START_TEST(against_easy_rivals_one_press_for_each_bend_is_enough_for_the_podium)
{
    const struct settings settings = settings_default();
    struct race_setup setup = race_setup_make_for_menu(&settings, 1);
    setup.plan.difficulty = DIFFICULTY_EASY;
    int podiums = 0;
    for (setup.plan.rules.seed = 1; setup.plan.rules.seed <= 4; setup.plan.rules.seed++) {
        struct track track;
        ck_assert(race_setup_load_track(&setup, &track, NULL));
        const struct race_plan plan = race_setup_plan(&setup, &track);
        const struct newcomer newcomer = {NEWCOMER_PRESSES, NEWCOMER_LEAD_S};
        podiums += newcomer_run(newcomer, &track, &plan, NULL).race.place <= 3;
        track_free(&track);
    }
    ck_assert_int_ge(podiums, 3);
}
END_TEST

START_TEST(every_bend_needs_its_press_and_the_throttle_alone_is_rescued_home_last)
{
    for (enum layout group = 0; group <= LAYOUTS; group++) {
        struct track track;
        ck_assert(tracks_of_group(group, 0, false, &track));
        const double time = lap(&track, NEWCOMER_PRESSES, NEWCOMER_LEAD_S).race.time;
        const struct model_result idle = lap(&track, NEWCOMER_THROTTLE_ONLY, 0).race;
        ck_assert_double_gt(lap(&track, NEWCOMER_SKIPS, NEWCOMER_LEAD_S).race.time, 1.2 * time);
        ck_assert(idle.finished && idle.rescues > 0);
        ck_assert_double_gt(idle.time, 1.7 * time);
        track_free(&track);
    }
}
END_TEST

/* At rest, with its nose against the wall. */
static struct rig *facing_the_wall(enum steering steering)
{
    struct rig *rig = rig_ring(steering, 1, steering == STEERING_HOLD ? RIG_KITTY : RIG_XTERM);
    rig_put_car(rig, vec(300, 3.7), -90, 0);
    return rig;
}

START_TEST(a_stuck_car_is_rescued_after_three_seconds_unless_the_setting_is_off)
{
    for (int i = 0; i < 4; i++) {
        struct rig *rig = facing_the_wall(i / 2 ? STEERING_HOLD : STEERING_GUIDED);
        rig->options.auto_rescue = i % 2;
        controls_configure(rig->controls, &rig->options);
        rig_down(rig, CODE_UP);
        rig_run(rig, 2.9);
        ck_assert_int_eq(rig->world.cars[0].rescues, 0);
        rig_run(rig, 0.2);
        ck_assert_int_eq(rig->world.cars[0].rescues, i % 2);
        rig_run(rig, 4);
        ck_assert_int_eq(rig->world.cars[0].rescues, i % 2);
        rig_free(rig);
    }
}
END_TEST

START_TEST(a_car_that_reverses_into_a_wall_is_stuck_and_a_parked_one_is_not)
{
    struct rig *rig = facing_the_wall(STEERING_GUIDED);
    rig_put_car(rig, vec(300, 3.7), 90, 0);
    rig_run(rig, 5);
    ck_assert_int_eq(rig->world.cars[0].rescues, 0);
    rig_tap(rig, CODE_DOWN);
    rig_run(rig, 5);
    ck_assert_int_eq(rig->world.cars[0].rescues, 1);
    ck_assert_double_gt(rig->world.bodies[0].velocity.x, 15);
    rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(one_press_at_any_fair_moment_takes_each_long_bend_of_the_oval,
                     both_habits_get_round_every_kind_of_road_and_skill_still_pays,
                     against_easy_rivals_one_press_for_each_bend_is_enough_for_the_podium,
                     every_bend_needs_its_press_and_the_throttle_alone_is_rescued_home_last,
                     a_stuck_car_is_rescued_after_three_seconds_unless_the_setting_is_off,
                     a_car_that_reverses_into_a_wall_is_stuck_and_a_parked_one_is_not);
}
