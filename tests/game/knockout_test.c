#include "driftty/game/laps.h"

#include "driftty/race/awards.h"
#include "driftty/race/race.h"
#include "driftty/store/records.h"
#include "support/suite.h"
#include "support/tracks.h"

static struct race *start(const struct track *track, int cars)
{
    const struct race_plan plan = {.rules = {MODE_KNOCKOUT, .laps = 1, .cars = cars, .players = 1},
                                   .difficulty = DIFFICULTY_NORMAL};
    return race_new(track, &plan);
}

static int furthest_behind(const struct world *world, const bool *out)
{
    int last = NO_CAR;
    for (int car = 0; car < world->car_count; car++)
        if (!out[car] &&
            (last == NO_CAR || world->progress[car].distance < world->progress[last].distance))
            last = car;
    return last;
}

START_TEST(twelve_cars_go_out_from_the_back_in_three_minutes)
{
    struct track track = tracks_default(1);
    struct race *race = start(&track, RULES_MAX_CARS);
    const struct world *world = &race->world;
    bool out[RULES_MAX_CARS] = {0};
    int places[RULES_MAX_CARS] = {0}, left = RULES_MAX_CARS, warnings = 0;
    while (!world->over) {
        race_step(race, NULL);
        for (int i = 0; i < race->events.count; i++) {
            const struct event *event = &race->events.list[i];
            if (event->kind != EVENT_KNOCKOUT_WARNING && event->kind != EVENT_TIME_UP)
                continue;
            ck_assert_int_eq(event->car, furthest_behind(world, out));
            warnings += event->kind == EVENT_KNOCKOUT_WARNING;
            if (event->kind == EVENT_TIME_UP) {
                out[event->car] = true;
                places[event->car] = left--;
            }
        }
    }
    ck_assert_double_eq(world_time(world), 180);
    ck_assert_int_eq(warnings, 11 * KNOCKOUT_WARNING_S);
    struct cup cup = {0};
    cup_score(&cup, world);
    for (int car = 0; car < RULES_MAX_CARS; car++) {
        ck_assert_int_eq(world->progress[car].place, out[car] ? places[car] : 1);
        ck_assert_int_eq(world->progress[car].car_state, out[car] ? CAR_OUT : CAR_FINISHED);
        ck_assert_int_eq(cup_place(&cup, car), world->progress[car].place);
    }
    race_free(race);
    track_free(&track);
}
END_TEST

/* Neither the furthest that a car once got nor a later drive as a ghost gains it a place. */
START_TEST(a_car_that_is_out_keeps_its_place)
{
    struct track track = tracks_default(1);
    struct race *race = start(&track, 4);
    race->world.progress[0].furthest = 1e5;
    while (!race->world.over)
        race_step(race, &(struct command){0});
    ck_assert_int_eq(race->world.progress[0].place, 4);
    ck_assert_double_eq(race->world.progress[0].lap_began, KNOCKOUT_FIRST_S);
    race_free(race);
    track_free(&track);
}
END_TEST

START_TEST(a_lone_player_gets_a_rival_and_a_record_of_distance)
{
    struct track track = tracks_default(1);
    struct race *race = start(&track, 1);
    while (!race->world.over) {
        const struct command command = tracks_follow_road(&race->world, 0, 10);
        race_step(race, &command);
    }
    struct record_result result;
    ck_assert(records_result(&result, race, 0, "hold"));
    ck_assert_int_eq(race->world.progress[0].place, 2);
    ck_assert_double_eq_tol(result.values[RECORD_KNOCKOUT], 10 * KNOCKOUT_FIRST_S, 50);
    ck_assert_double_eq(result.values[RECORD_TIME], 0);
    race_free(race);
    track_free(&track);
}
END_TEST
int main(void)
{
    return SUITE_RUN(twelve_cars_go_out_from_the_back_in_three_minutes,
                     a_car_that_is_out_keeps_its_place,
                     a_lone_player_gets_a_rival_and_a_record_of_distance);
}
