/* The boost through every kind of control, and what technique is worth. The cars and search
 * benchmarks have the latter over many more tracks. */
#include "support/model_search.h"
#include "support/suite.h"
#include "support/tracks.h"

static struct rig *charged_rig(enum steering steering, int players)
{
    struct rig *rig = rig_ring(steering, players, RIG_XTERM);
    for (int car = 0; car < players; car++) {
        rig->world.cars[car].model = &car_models[CAR_DRIFTER];
        rig->world.cars[car].boost.charge = 1;
    }
    return rig;
}

START_TEST(each_players_key_fires_their_own_boost_in_every_scheme)
{
    for (enum steering steering = STEERING_AUTO; steering < STEERINGS; steering++) {
        struct rig *rig = charged_rig(steering, 2);
        const struct car *cars = rig->world.cars;
        rig_tap(rig, '.');
        rig_run(rig, 0.05);
        ck_assert(!cars[0].boost.burning && cars[1].boost.burning);
        rig_tap(rig, 'f');
        rig_run(rig, 0.05);
        ck_assert(cars[0].boost.burning && cars[1].boost.burning);
        rig_free(rig);
    }
}
END_TEST

START_TEST(a_gamepad_fires_it)
{
    struct rig *rig = charged_rig(STEERING_AUTO, 1);
    controls_pad(rig->controls, 0,
                 &(struct pad_state){.connected = true, .pressed = 1U << PAD_LEFT_STICK}, 0);
    rig_step(rig);
    ck_assert(rig->world.cars[0].boost.burning);
    rig_free(rig);
}
END_TEST

START_TEST(pointing_backwards_brakes_and_puts_it_out)
{
    struct rig *rig = charged_rig(STEERING_POINT, 1);
    rig_put_car(rig, vec(300, 15), 0, 40);
    rig_tap(rig, 'f');
    rig_tap(rig, CODE_LEFT);
    rig_run(rig, 0.2);
    ck_assert(rig->world.cars[0].boost.fired == 1 && !rig->world.cars[0].boost.burning);
    ck_assert_double_lt(world_speed(&rig->world, 0), 36);
    rig_free(rig);
}
END_TEST

static struct model_result race_seeds(struct model_racer racer)
{
    struct model_result sum = {0};
    for (uint64_t seed = 1; seed <= 5; seed++) {
        struct track track = tracks_default(seed);
        const struct race_plan plan = {
            .rules = {.laps = 3, .cars = 1, .players = 1, .seed = seed, .models = {CAR_DRIFTER}}};
        const struct model_result result = model_racer_run(&racer, &track, &plan, NULL);
        ck_assert(result.finished);
        sum.time += result.time;
        sum.drift_score += result.drift_score;
        sum.wall_hits += result.wall_hits;
        sum.rescues += result.rescues;
        track_free(&track);
    }
    return sum;
}

START_TEST(skill_pays_and_a_blind_boost_does_not)
{
    const struct model_result lazy = race_seeds((struct model_racer){.skill = MODEL_LAZY});
    const struct model_result skilled = race_seeds((struct model_racer){.skill = MODEL_SKILLED});
    const struct model_result blind = race_seeds((struct model_racer){.boosts_blindly = true});
    ck_assert_int_eq(lazy.rescues, 0);
    ck_assert_double_lt(skilled.time, 0.9 * lazy.time);
    ck_assert_int_gt(skilled.drift_score, lazy.drift_score);
    ck_assert_double_gt(blind.time, lazy.time);
    ck_assert_int_gt(blind.wall_hits, lazy.wall_hits + 15);
}
END_TEST

START_TEST(the_searchs_presses_beat_the_skilled_player_when_they_are_typed)
{
    struct track track = tracks_default(1);
    const struct race_plan plan = {
        .rules = {.laps = 1, .cars = 1, .players = 1, .models = {CAR_DRIFTER}}};
    const struct model_result found =
        model_search_run(&(struct model_search){CAR_DRIFTER, .laps = 1}, &track, NULL);
    ck_assert_double_lt(
        found.time,
        model_racer_run(&(struct model_racer){.skill = MODEL_SKILLED}, &track, &plan, NULL).time);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(each_players_key_fires_their_own_boost_in_every_scheme, a_gamepad_fires_it,
                     pointing_backwards_brakes_and_puts_it_out,
                     skill_pays_and_a_blind_boost_does_not,
                     the_searchs_presses_beat_the_skilled_player_when_they_are_typed);
}
