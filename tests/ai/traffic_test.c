#include "ai/traffic.h"

#include "driftty/store/track_file.h"
#include "support/rivals.h"
#include "support/suite.h"

enum { PLAYER, RIVAL };

static struct track track;
static struct race *race;

static void start_race_on(const char *sections, struct rules rules)
{
    track = rivals_straight_track(sections);
    race = rivals_start_race(&track, rules);
    tracks_put_car(&race->world, rules.players, 10, 0, 35);
}

static void strike(void)
{
    race_free(race);
    track_free(&track);
}

START_TEST(a_parked_player_is_passed_at_speed_without_a_touch)
{
    for (int offset = -4; offset <= 4; offset += 2) {
        start_race_on("", (struct rules){.cars = 2, .players = 1});
        tracks_put_car(&race->world, PLAYER, 120, offset, 0);
        rivals_run(race, 5, EVENT_CAR_HIT);
        ck_assert_double_eq(world_speed(&race->world, PLAYER), 0);
        ck_assert_double_gt(race->world.progress[RIVAL].distance, 180);
        strike();
    }
}
END_TEST

START_TEST(a_slower_player_is_overtaken_through_the_corners)
{
    for (uint64_t seed = 1; seed <= 5; seed++) {
        track = tracks_default(seed);
        race = rivals_start_race(&track, (struct rules){.cars = 2, .players = 1, .seed = seed});
        tracks_put_car(&race->world, PLAYER, 90, 0, 15);
        for (int step = 0; step < 15 * TICKS_PER_SECOND; step++) {
            const struct command command = tracks_follow_road(&race->world, PLAYER, 15);
            race_step(race, &command);
        }
        ck_assert_int_eq(race->world.progress[RIVAL].place, 1);
        ck_assert_int_eq(race->world.cars[RIVAL].car_hits, 0);
        strike();
    }
}
END_TEST

START_TEST(a_player_who_blocks_the_only_gap_is_nudged_not_rammed)
{
    start_race_on("[wall a]\npoint = 100 -14\npoint = 140 -3.5\npoint = 160 -3.5\n"
                  "[wall b]\npoint = 100 14\npoint = 140 3.5\npoint = 160 3.5\n",
                  (struct rules){.cars = 2, .players = 1});
    tracks_put_car(&race->world, PLAYER, 150, 0, 0);
    while (world_speed(&race->world, PLAYER) == 0 && world_time(&race->world) < 20)
        rivals_run(race, TICK_S, EVENT_CAR_HIT);
    ck_assert_double_lt(world_speed(&race->world, PLAYER), 4);
    rivals_run(race, 20, EVENT_CAR_HIT);
    ck_assert_double_gt(race->world.progress[RIVAL].distance, 200);
    strike();
}
END_TEST

START_TEST(a_queue_that_reaches_round_the_lap_keeps_moving)
{
    static const char smallest[] = "[tiles]\nsize = 15\nrow = \"/>\\\"\nrow = \"\\-/\"\n";
    ck_assert(track_file_load_bytes("smallest", smallest, sizeof smallest - 1, &track, NULL, NULL));
    for (int level = 0; level < DIFFICULTIES; level++) {
        const struct rules rules = {.laps = 3, .cars = RULES_MAX_CARS, .players = 1};
        race = race_new(&track, &(struct race_plan){rules, .difficulty = (enum difficulty)level});
        ck_assert_int_ge(rivals_run(race, 45, EVENT_FINISH), RULES_MAX_CARS - 1);
        race_free(race);
    }
    track_free(&track);
}
END_TEST

START_TEST(a_rival_waits_for_a_mover_that_shuts_the_road_and_then_races_on)
{
    for (int phase = 0; phase < 8; phase++) {
        start_race_on(
            "[wall a]\npoint = 100 -14\npoint = 140 -4.5\n[wall b]\npoint = 100 14\npoint = 140 "
            "4.5\n"
            "[mover door]\nfrom = 150 0\nto = 150 12\nradius = 4\nperiod = 12\n",
            (struct rules){.cars = 1});
        race->world.tick += phase * 3 * TICKS_PER_SECOND / 2;
        ck_assert_msg(rivals_run(race, 17, EVENT_WALL_HIT) == 0, "phase %d", phase);
        ck_assert_double_gt(race->world.progress[0].distance, 300);
        strike();
    }
}
END_TEST

START_TEST(oil_is_dodged)
{
    for (int offset = -3; offset <= 3; offset++) {
        start_race_on("", (struct rules){.cars = 1, .items = true});
        race->world.puddles[0] = (struct puddle){true, vec(70, offset), NO_CAR};
        ck_assert_int_eq(rivals_run(race, 3, EVENT_OILED), 0);
        ck_assert_double_gt(race->world.progress[0].distance, 100);
        strike();
    }
}
END_TEST

START_TEST(a_box_is_worth_a_detour)
{
    start_race_on("[items]\nbox = 150 7\n", (struct rules){.cars = 1, .items = true});
    ck_assert_int_eq(rivals_run(race, 5, EVENT_PICK_UP), 1);
    strike();
}
END_TEST

START_TEST(a_mover_is_missed_wherever_it_is_in_its_run)
{
    for (int phase = 0; phase < 16; phase++) {
        start_race_on("[mover gate]\nfrom = 150 -9\nto = 150 9\nradius = 4\nperiod = 4\n",
                      (struct rules){.cars = 1});
        tracks_put_car(&race->world, 0, 60 - 9 * phase, 0, 35);
        ck_assert_msg(rivals_run(race, 10, EVENT_WALL_HIT) == 0, "phase %d", phase);
        ck_assert_double_gt(race->world.progress[0].distance, 200);
        strike();
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_parked_player_is_passed_at_speed_without_a_touch,
                     a_slower_player_is_overtaken_through_the_corners,
                     a_player_who_blocks_the_only_gap_is_nudged_not_rammed,
                     a_queue_that_reaches_round_the_lap_keeps_moving,
                     a_rival_waits_for_a_mover_that_shuts_the_road_and_then_races_on, oil_is_dodged,
                     a_box_is_worth_a_detour, a_mover_is_missed_wherever_it_is_in_its_run);
}
