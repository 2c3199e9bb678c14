#include "driftty/race/awards.h"

#include "driftty/track/track.h"
#include "support/rivals.h"
#include "support/suite.h"

START_TEST(gold_is_a_lap_that_an_expert_drives_in_that_car)
{
    struct track track = tracks_default(7);
    for (int car = 0; car < CAR_MODELS; car++) {
        const struct targets medals = medals_for_track(&track, (enum car_kind)car);
        const struct rules rules = {.laps = 2, .cars = 1, .models = {(enum car_kind)car}};
        struct rivals_tally expert = {0};
        rivals_race(&track, rules, DIFFICULTY_EXPERT, &expert);
        ck_assert_double_eq(medals.values[MEDAL_GOLD], expert.flying_time);
        ck_assert_double_gt(medals.values[MEDAL_SILVER], 1.02 * medals.values[MEDAL_GOLD]);
        ck_assert_double_gt(medals.values[MEDAL_BRONZE], 1.02 * medals.values[MEDAL_SILVER]);
    }
    track_free(&track);
}
END_TEST

START_TEST(medals_stay_in_order_when_every_level_is_held_to_one_speed)
{
    struct track plain = rivals_straight_track("");
    for (int i = 0; i < plain.source.node_count; i++)
        plain.source.nodes[i].speed_kmh = 80;
    struct track track;
    ck_assert(track_build(&track, &plain.source, NULL));
    const struct targets medals = medals_for_track(&track, CAR_CLASSIC);
    ck_assert_double_gt(medals.values[MEDAL_GOLD], 0);
    ck_assert_double_ge(medals.values[MEDAL_SILVER], medals.values[MEDAL_GOLD]);
    ck_assert_double_ge(medals.values[MEDAL_BRONZE], medals.values[MEDAL_SILVER]);
    track_free(&track);
    track_free(&plain);
}
END_TEST

START_TEST(a_lap_earns_the_best_medal_that_it_matches)
{
    const struct targets medals = {MEASURE_TIME, {0, 23, 19, 15}};
    ck_assert_int_eq(medals_award(&medals, 14), MEDAL_GOLD);
    ck_assert_int_eq(medals_award(&medals, 15), MEDAL_GOLD);
    ck_assert_int_eq(medals_award(&medals, 15.01), MEDAL_SILVER);
    ck_assert_int_eq(medals_award(&medals, 22), MEDAL_BRONZE);
    ck_assert_int_eq(medals_award(&medals, 24), MEDAL_NONE);
    ck_assert_int_eq(medals_award(&medals, 0), MEDAL_NONE);
}
END_TEST

START_TEST(the_next_lap_is_always_near_and_every_medal_is_on_the_way)
{
    const struct targets medals = {MEASURE_TIME, {0, 24.7, 22.5, 18}};
    ck_assert(medals_next_lap(&medals, 0) == 24.7);
    int reached = 0;
    for (double lap = 40; lap > 18;) {
        const double next = medals_next_lap(&medals, lap);
        ck_require(next < lap && next * 1.0301 > lap, "%f follows %f", next, lap);
        reached += next == medals.values[medals_award(&medals, next)];
        lap = next;
    }
    ck_assert_int_eq(reached, 3);
    ck_assert(medals_next_lap(&medals, 18) == 0);
}
END_TEST

START_TEST(an_arena_offers_none)
{
    const struct targets medals =
        medals_for_track(&(struct track){.source.kind = TRACK_ARENA}, CAR_CLASSIC);
    ck_assert_int_eq(medals_award(&medals, 0.1), MEDAL_NONE);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_next_lap_is_always_near_and_every_medal_is_on_the_way,
                     gold_is_a_lap_that_an_expert_drives_in_that_car,
                     medals_stay_in_order_when_every_level_is_held_to_one_speed,
                     a_lap_earns_the_best_medal_that_it_matches, an_arena_offers_none);
}
