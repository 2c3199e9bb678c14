#include "driftty/ai/rivals.h"

#include "driftty/track/track.h"
#include "support/rig.h"
#include "support/rivals.h"
#include "support/suite.h"
#include "support/tracks.h"

static const struct rules alone = {.laps = 2, .cars = 1};

START_TEST(each_level_laps_cleanly_in_its_band)
{
    static const double bands[DIFFICULTIES][2] = {{26, 32}, {21, 25}, {17.5, 20.5}, {14, 16.5}};
    for (int level = 0; level < DIFFICULTIES; level++) {
        const struct rivals_tally tally = rivals_race_seeds(alone, (enum difficulty)level, 8);
        ck_assert_double_gt(rivals_mean_lap(&tally), bands[level][0]);
        ck_assert_double_lt(rivals_mean_lap(&tally), bands[level][1]);
        ck_assert_int_eq(tally.wall_hits, 0);
        ck_assert_int_gt(tally.drift_score, 0);
    }
}
END_TEST

START_TEST(a_full_grid_with_items_finishes_at_every_extreme)
{
    for (int i = 0; i < RIVALS_EXTREMES; i++) {
        struct track track = rivals_extreme_track(i);
        const struct rules rules = {.laps = 1, .cars = RULES_MAX_CARS, .items = true};
        struct rivals_tally tally = {0};
        rivals_race(&track, rules, (enum difficulty)((i + i / 4) % DIFFICULTIES), &tally);
        ck_assert_msg(tally.finishes == RULES_MAX_CARS && tally.rescues == 0, "extreme %d", i);
        track_free(&track);
    }
}
END_TEST

START_TEST(in_every_car_each_level_is_clean_and_faster_than_the_last)
{
    struct track track = rivals_shipped_track("grandprix");
    for (int car = CAR_DRIFTER; car < CAR_MODELS; car++) {
        double slower = INFINITY;
        for (int level = 0; level < DIFFICULTIES; level++) {
            struct rivals_style style = {0};
            const double time =
                rivals_watch(&track, (enum car_kind)car, (enum difficulty)level, &style);
            ck_assert_double_lt(time, 0.99 * slower);
            ck_assert_int_eq(style.wall_hits, 0);
            slower = time;
        }
    }
    track_free(&track);
}
END_TEST

START_TEST(in_the_drifter_they_use_the_width_and_drift_and_boost)
{
    struct track track = rivals_shipped_track("hairpins");
    for (int level = DIFFICULTY_NORMAL; level < DIFFICULTIES; level++) {
        struct rivals_style style = {0};
        rivals_watch(&track, CAR_DRIFTER, (enum difficulty)level, &style);
        struct rivals_style classic = {0};
        rivals_watch(&track, CAR_CLASSIC, (enum difficulty)level, &classic);
        ck_assert_double_gt(style.offset / style.ticks, 2 * classic.offset / classic.ticks);
        ck_assert_int_gt(style.drifted, style.bends / 2);
        ck_assert_double_eq_tol(style.slide / style.drifted, 40, 8);
        ck_assert_int_gt(style.boosts, 2);
        ck_assert_int_gt(style.handbrake_ticks, 0);
    }
    track_free(&track);
}
END_TEST

START_TEST(a_mixed_grid_with_items_finishes_on_the_twistiest_roads)
{
    for (int level = 0; level < DIFFICULTIES; level++) {
        struct bubble_plan bubbles = BUBBLE_DEFAULTS;
        bubbles.seed = (uint64_t)level;
        bubbles.detour = 1;
        bubbles.tile_size = level % 2 ? TILE_MIN_SIZE_M : bubbles.tile_size;
        struct track track = tracks_of_layout(LAYOUT_BUBBLES, bubbles);
        struct race_plan plan = {{.laps = 1, .cars = RULES_MAX_CARS, .items = true}, .mixed = true};
        race_plan_normalise(&plan, track.source.kind);
        struct rivals_tally tally = {0};
        rivals_race(&track, plan.rules, (enum difficulty)level, &tally);
        ck_assert_int_eq(tally.finishes, RULES_MAX_CARS);
        ck_assert_int_eq(tally.rescues, 0);
        track_free(&track);
    }
}
END_TEST

START_TEST(races_are_clean_and_have_different_winners)
{
    const struct rivals_tally tally =
        rivals_race_seeds((struct rules){.laps = 2, .cars = 5}, DIFFICULTY_NORMAL, 12);
    ck_assert_int_le(tally.car_hits, 6);
    ck_assert_int_le(tally.wall_hits, 1);
    for (int car = 0; car < 5; car++)
        ck_assert_int_le(tally.wins[car], 6);
}
END_TEST

START_TEST(the_seed_alone_decides_a_race)
{
    struct track track = tracks_default(3);
    struct rivals_tally tallies[3] = {{0}};
    for (int i = 0; i < COUNT_OF(tallies); i++)
        rivals_race(&track, (struct rules){.laps = 2, .cars = 1, .seed = i == 2}, DIFFICULTY_HARD,
                    &tallies[i]);
    ck_assert_double_eq(tallies[0].flying_time, tallies[1].flying_time);
    ck_assert_double_ne(tallies[0].flying_time, tallies[2].flying_time);
    track_free(&track);
}
END_TEST

START_TEST(in_drift_mode_they_drive_for_score_and_beat_the_clock)
{
    const struct rules drift = {.mode = MODE_DRIFT, .laps = 2, .cars = 1};
    int below = 0;
    for (int level = 0; level < DIFFICULTIES; level++) {
        const struct rivals_tally scoring = rivals_race_seeds(drift, (enum difficulty)level, 3);
        const struct rivals_tally racing = rivals_race_seeds(alone, (enum difficulty)level, 3);
        ck_assert_int_eq(scoring.finishes, scoring.starts);
        ck_assert_int_gt(scoring.drift_score, racing.drift_score * 3 / 2);
        ck_assert_int_gt(scoring.drift_score, below);
        below = scoring.drift_score;
    }
}
END_TEST

START_TEST(a_tracks_gains_steer_and_can_be_changed_on_the_move)
{
    struct track track = rivals_straight_track("[ai]\nkp = 0\nki = 0\nkd = 0\n");
    struct race *race = rivals_start_race(&track, alone);
    const struct body *body = &race->world.bodies[0];
    ck_assert_double_eq(rivals_track_gains(&track.source).kp, 0);
    tracks_put_car(&race->world, 0, 10, 12, 20);
    rivals_run(race, 2, EVENT_LAP);
    ck_assert_double_gt(body->position.y, 9);

    const struct gains usual = rivals_track_gains(&(struct track_source){0});
    ck_assert_double_eq(usual.kp, RIVALS_DEFAULT_KP);
    rivals_set_gains(race->rivals, usual);
    rivals_run(race, 4, EVENT_LAP);
    ck_assert_double_lt(fabs(body->position.y), 2);
    race_free(race);
    track_free(&track);
}
END_TEST

START_TEST(they_keep_to_the_speeds_that_a_track_gives)
{
    struct track plain = rivals_straight_track("");
    plain.source.nodes[2].speed_kmh = 15 * KMH_PER_MPS;
    struct track track;
    ck_assert(track_build(&track, &plain.source, NULL));
    struct race *race = rivals_start_race(&track, alone);
    while (race->world.bodies[0].position.x < plain.source.nodes[2].at.x)
        race_step(race, NULL);
    ck_assert_double_eq_tol(world_speed(&race->world, 0), 15, 1.5);
    race_free(race);
    track_free(&track);
    track_free(&plain);
}
END_TEST

START_TEST(high_speeds_in_a_track_urge_them_on_but_not_into_the_walls)
{
    struct track tracks[2] = {rivals_straight_track("")};
    for (int i = 0; i < tracks[0].source.node_count; i++)
        tracks[0].source.nodes[i].speed_kmh = 250;
    ck_assert(track_build(&tracks[1], &tracks[0].source, NULL));
    struct rivals_tally tallies[2] = {{0}};
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        rivals_race(&tracks[i], alone, DIFFICULTY_HARD, &tallies[i]);
        track_free(&tracks[i]);
    }
    ck_assert_double_lt(tallies[1].flying_time, tallies[0].flying_time - 0.1);
    ck_assert_int_eq(tallies[1].wall_hits, 0);
}
END_TEST

START_TEST(a_finished_car_laps_on_gently)
{
    struct track track = tracks_default(2);
    struct race *race =
        race_new(&track, &(struct race_plan){.rules = alone, .difficulty = DIFFICULTY_EXPERT});
    while (!race->world.over)
        race_step(race, NULL);
    ck_assert_int_eq(rivals_run(race, 30, EVENT_WALL_HIT), 0);
    const double pace = (race->world.progress[0].distance - alone.laps * track.length) / 30;
    ck_assert_double_gt(pace, 15);
    ck_assert_double_lt(pace, 28);
    race_free(race);
    track_free(&track);
}
END_TEST

START_TEST(rivals_on_a_narrow_road_are_no_procession)
{
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    plan.tile_size = 20;
    int moved = 0;
    for (plan.seed = 1; plan.seed <= 4; plan.seed++) {
        struct track track = tracks_generate(plan);
        struct race *race = rivals_start_race(&track, (struct rules){.cars = 5, .seed = plan.seed});
        rivals_run(race, 6, EVENT_KINDS);
        const struct world early = race->world;
        rivals_run(race, 42, EVENT_KINDS);
        for (int car = 0; car < early.car_count; car++)
            moved += race->world.progress[car].place != early.progress[car].place;
        race_free(race);
        track_free(&track);
    }
    ck_assert_int_ge(moved, 8);
}
END_TEST

START_TEST(each_car_of_a_mixed_grid_is_driven_within_its_own_model)
{
    struct car_model slippery = car_models[CAR_CLASSIC];
    slippery.surfaces[SURFACE_ASPHALT].grip /= 2;
    slippery.brake /= 2;
    struct track track = tracks_default(3);
    struct world world;
    tracks_start_world(&world, &track, (struct rules){.laps = 2, .cars = 4});
    world.cars[1].model = world.cars[3].model = &slippery;
    struct rivals *rivals = rivals_new(&world, DIFFICULTY_EXPERT);
    while (!world.over) {
        struct command commands[WORLD_CARS] = {{0}};
        for (int car = 0; car < world.car_count; car++)
            commands[car] = rivals_drive(rivals, &world, car);
        world_step(&world, commands, &(struct events){0});
    }
    for (int car = 0; car < world.car_count; car++) {
        ck_assert_int_eq(world.progress[car].car_state, CAR_FINISHED);
        ck_assert_int_eq(world.cars[car].wall_hits, 0);
        ck_assert_int_eq(world.progress[car].place > 2, world.cars[car].model == &slippery);
    }
    rivals_free(rivals);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(rivals_on_a_narrow_road_are_no_procession, each_level_laps_cleanly_in_its_band,
                     a_full_grid_with_items_finishes_at_every_extreme,
                     in_every_car_each_level_is_clean_and_faster_than_the_last,
                     in_the_drifter_they_use_the_width_and_drift_and_boost,
                     a_mixed_grid_with_items_finishes_on_the_twistiest_roads,
                     races_are_clean_and_have_different_winners, the_seed_alone_decides_a_race,
                     in_drift_mode_they_drive_for_score_and_beat_the_clock,
                     a_tracks_gains_steer_and_can_be_changed_on_the_move,
                     they_keep_to_the_speeds_that_a_track_gives,
                     high_speeds_in_a_track_urge_them_on_but_not_into_the_walls,
                     a_finished_car_laps_on_gently,
                     each_car_of_a_mixed_grid_is_driven_within_its_own_model);
}
