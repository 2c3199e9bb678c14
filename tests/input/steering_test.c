/* Whole laps and fights by the modelled player. The steering benchmark has the same over many more
 * seeds. */
#include "driftty/store/catalog.h"
#include "support/model_pursuit.h"
#include "support/suite.h"

static struct model_tally race(struct model_trial trial, int seeds, double tile_size)
{
    const struct model_tally tally = model_race_seeds(&trial, seeds, tile_size);
    ck_assert_msg(tally.finishes == tally.starts, "%s: did not finish", trial.habit.name);
    return tally;
}

static void check_pace(struct model_trial trial, int seeds, double lap, double hits)
{
    const struct model_tally tally = race(trial, seeds, 0);
    ck_assert_msg(model_mean_lap(&tally) <= lap && model_hits_per_lap(&tally) <= hits,
                  "%s, lag %.2f: %.2f s and %.2f hits a lap", trial.habit.name,
                  trial.habit.terminal.lag, model_mean_lap(&tally), model_hits_per_lap(&tally));
}

START_TEST(every_tidy_habit_laps_within_22_seconds_with_and_without_lag)
{
    for (int i = 0; i < 2 * MODEL_TIDY_HABITS; i++) {
        struct model_trial trial = {.habit = model_tidy_habits[i / 2]};
        trial.habit.terminal.lag = i % 2 * 0.1;
        check_pace(trial, 5, 22, 1.5);
    }
}
END_TEST

START_TEST(every_sloppy_habit_keeps_up_with_easy_rivals)
{
    for (int i = 0; i < MODEL_SLOPPY_HABITS; i++)
        check_pace((struct model_trial){.habit = model_sloppy_habits[i]}, 3, 26, 6);
}
END_TEST

START_TEST(two_players_on_one_plain_keyboard_both_lap_well)
{
    check_pace((struct model_trial){.habit = model_tidy_habits[0], .players = 2}, 3, 21, 1.5);
    check_pace((struct model_trial){.habit = model_tidy_habits[4], .players = 2}, 3, 22, 1.5);
}
END_TEST

START_TEST(the_other_schemes_get_round_too)
{
    struct model_trial trial = {.habit = model_tidy_habits[0], .steering = STEERING_POINT};
    check_pace(trial, 3, 22, 4);
    trial.steering = STEERING_MOUSE;
    check_pace(trial, 2, 20, 4);
    trial.steering = STEERING_HOLD;
    trial.habit.terminal.releases = true;
    trial.habit.anticipation = 0.12;
    check_pace(trial, 3, 20, 3);
}
END_TEST

START_TEST(every_scheme_and_two_players_get_round_in_the_drifter)
{
    for (enum steering steering = STEERING_AUTO; steering < STEERINGS; steering++)
        check_pace(model_practised_trial(CAR_DRIFTER, steering), 2, 22, 2);
    struct model_trial two = model_practised_trial(CAR_DRIFTER, STEERING_GUIDED);
    two.players = 2;
    check_pace(two, 2, 22, 2);
}
END_TEST

START_TEST(a_player_new_to_the_drifter_seldom_hits_a_wall_with_hold_or_point_steering)
{
    static const enum steering schemes[] = {STEERING_HOLD, STEERING_POINT};
    for (int i = 0; i < COUNT_OF(schemes); i++) {
        struct model_trial trial = model_practised_trial(CAR_DRIFTER, schemes[i]);
        trial.habit.earliness = trial.habit.slide = 0;
        check_pace(trial, 4, 22, 2.5);
    }
}
END_TEST

START_TEST(the_throttle_alone_does_not_get_round)
{
    struct model_trial trial = {.habit = model_tidy_habits[0]};
    trial.habit.no_steering = true;
    const struct model_tally tally = model_race_seeds(&trial, 3, 0);
    ck_assert_double_gt(model_mean_lap(&tally), 40);
}
END_TEST

START_TEST(keys_pressed_blindly_lose_clearly_to_normal_rivals)
{
    /* The rhythms that come nearest to the bends of the default tracks. */
    static const double periods[MODEL_BLIND_HABITS] = {1.3, 0.8, 0.8, 0.8, 1, 0.8};
    for (int i = 0; i < MODEL_BLIND_HABITS; i++) {
        const struct model_trial trial = {.habit = model_blind_habit(i, periods[i])};
        const struct model_tally tally = model_race_seeds(&trial, 4, 0);
        ck_assert_msg(model_mean_lap(&tally) > 28, "%s every %g s: %.1f s", trial.habit.name,
                      trial.habit.period, model_mean_lap(&tally));
    }
}
END_TEST

START_TEST(a_newcomer_at_a_plain_keyboard_mostly_clears_three_waves_of_pursuit)
{
    for (int i = 0; i < 4; i++) {
        const struct model_trial trial = {.habit = model_tidy_habits[i % 2 ? 4 : 0],
                                          .players = 1 + i / 2};
        const struct pursuit_tally tally = model_pursuit_seeds(&trial, 3, 3);
        ck_assert_int_ge(tally.cleared_three, 2);
        ck_assert_int_gt(tally.drift_reloads, tally.reloads * 3 / 4);
        ck_assert_double_lt(tally.stuck, tally.seconds / 10);
    }
}
END_TEST

START_TEST(a_player_can_hold_and_link_drifts_to_the_top_multiplier)
{
    struct model_trial trial = {.habit = model_tidy_habits[4]};
    trial.habit.drifts = true;
    const struct model_tally tally = race(trial, 12, 0);
    ck_assert_int_eq(tally.best_multiplier, DRIFT_MAX_MULTIPLIER);
    ck_assert_int_gt(tally.drift_score / tally.laps_begun, 3000);
}
END_TEST

START_TEST(the_smallest_and_largest_tiles_need_no_rescue)
{
    const struct model_trial trial = {.habit = model_tidy_habits[0]};
    ck_assert_int_eq(race(trial, 3, 15).rescues, 0);
    ck_assert_int_eq(race(trial, 2, 60).rescues, 0);
}
END_TEST

START_TEST(every_shipped_race_track_is_lapped_at_a_racing_pace)
{
    struct catalog catalog = catalog_scan();
    ck_assert_int_gt(catalog.count, 0);
    for (int i = 0; i < catalog.count; i++) {
        const struct catalog_entry *entry = &catalog.entries[i];
        if (entry->kind == TRACK_ARENA)
            continue;
        struct track track;
        ck_assert(catalog_load_shipped(entry->name, &track, NULL));
        struct model_tally tally = {0};
        model_race(&(struct model_trial){.habit = model_tidy_habits[0]}, &track, 1, &tally);
        ck_assert_msg(track.length / model_mean_lap(&tally) > 20, "%s: %.1f s", entry->name,
                      model_mean_lap(&tally));
        track_free(&track);
    }
    catalog_free(&catalog);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        every_tidy_habit_laps_within_22_seconds_with_and_without_lag,
        every_sloppy_habit_keeps_up_with_easy_rivals,
        two_players_on_one_plain_keyboard_both_lap_well, the_other_schemes_get_round_too,
        every_scheme_and_two_players_get_round_in_the_drifter,
        a_player_new_to_the_drifter_seldom_hits_a_wall_with_hold_or_point_steering,
        the_throttle_alone_does_not_get_round, keys_pressed_blindly_lose_clearly_to_normal_rivals,
        a_newcomer_at_a_plain_keyboard_mostly_clears_three_waves_of_pursuit,
        a_player_can_hold_and_link_drifts_to_the_top_multiplier,
        the_smallest_and_largest_tiles_need_no_rescue,
        every_shipped_race_track_is_lapped_at_a_racing_pace);
}
