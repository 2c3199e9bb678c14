#include "driftty/game/item.h"

#include "support/suite.h"
#include "support/tracks.h"

static struct world world;
static struct track track;
static const struct command use = {.throttle = COMMAND_FULL_PEDAL, .buttons = COMMAND_USE};
static const struct command throttle = {.throttle = COMMAND_FULL_PEDAL};

/* Two cars on a long straight. */
static void start(enum item item)
{
    track = tracks_generate((struct bubble_plan){1, 30, 3, 0, 60});
    tracks_start_world(&world, &track, (struct rules){.laps = 1, .cars = 2, .items = true});
    for (int box = 0; item != ITEM_NONE && box < track.box_count; box++)
        world.box_returns[box] = INT32_MAX;
    tracks_put_car(&world, 0, 50, 0, car_models[CAR_CLASSIC].top);
    world.slots[0].item = item;
}

START_TEST(a_box_fills_the_slot_after_a_roulette_and_returns_after_4_seconds)
{
    start(ITEM_NONE);
    tracks_put_car(&world, 0, track.boxes[0].x - track.gates[0].centre.x, 0, 0);
    world.bodies[0].position = track.boxes[0];
    ck_assert_int_eq(tracks_run(&world, use, 0.5, EVENT_ITEM_USED), 0);
    ck_assert_int_ne(world.slots[0].item, ITEM_NONE);
    ck_assert_int_eq(tracks_run(&world, throttle, 3.4, EVENT_ITEM_READY), 1);
    ck_assert(!item_box_present(&world, 0));
    tracks_run(&world, throttle, 0.2, EVENT_LAP);
    ck_assert(item_box_present(&world, 0));
    track_free(&track);
}
END_TEST

START_TEST(thunder_holds_a_car_above_top_speed_for_a_while)
{
    start(ITEM_THUNDER);
    tracks_run(&world, use, 1.5, EVENT_LAP);
    ck_assert_double_gt(world_speed(&world, 0), car_models[CAR_CLASSIC].top + 10);
    tracks_run(&world, use, 0.6, EVENT_LAP);
    ck_assert_double_eq_tol(world_speed(&world, 0), car_models[CAR_CLASSIC].top, 1e-9);
    track_free(&track);
}
END_TEST

START_TEST(oil_halves_the_top_speed_of_the_next_car_and_is_gone)
{
    start(ITEM_OIL);
    tracks_put_car(&world, 1, 20, 0, car_models[CAR_CLASSIC].top);
    ck_assert_int_eq(tracks_run(&world, use, 2, EVENT_OILED), 1);
    ck_assert_double_le(world_speed(&world, 1), car_models[CAR_CLASSIC].top / 2);
    ck_assert_double_eq_tol(world_speed(&world, 0), car_models[CAR_CLASSIC].top, 1e-9);
    ck_assert(!world.puddles[0].present);
    tracks_run(&world, use, 1.5, EVENT_OILED);
    ck_assert_int_eq(world.cars[1].oil_ticks, 0);
    track_free(&track);
}
END_TEST

START_TEST(a_dart_spins_the_car_ahead_for_2_seconds)
{
    start(ITEM_DART);
    tracks_put_car(&world, 1, 70, 0, car_models[CAR_CLASSIC].top);
    ck_assert_int_eq(tracks_run(&world, use, 0.5, EVENT_SPUN), 1);
    ck_assert(!world_has(&world, WORLD_FIRST_SHOT));
    ck_assert_double_eq_tol(world.cars[1].spin_ticks * TICK_S, 1.9, 0.1);
    ck_assert_int_eq(world.cars[0].spin_ticks, 0);
    track_free(&track);
}
END_TEST

START_TEST(a_dart_ends_on_a_wall)
{
    start(ITEM_DART);
    car_face(&world.cars[0], 1);
    ck_assert_int_eq(tracks_run(&world, use, 1, EVENT_SHOT_BOUNCED), 1);
    ck_assert(!world_has(&world, WORLD_FIRST_SHOT));
    track_free(&track);
}
END_TEST

START_TEST(oil_that_lands_on_a_wall_spares_its_car_until_that_has_left_it)
{
    start(ITEM_OIL);
    const double beside_wall = track.gates[0].half_width - car_models[CAR_CLASSIC].radius - 1;
    tracks_put_car(&world, 0, 50, beside_wall, 0);
    car_face(&world.cars[0], -TRIG_PI / 2);
    ck_assert_int_eq(tracks_run(&world, use, 1.5, EVENT_OILED), 0);
    ck_assert(world.puddles[0].present);

    tracks_put_car(&world, 0, 50, beside_wall, 0);
    ck_assert_int_eq(tracks_run(&world, throttle, 0.1, EVENT_OILED), 1);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_box_fills_the_slot_after_a_roulette_and_returns_after_4_seconds,
                     thunder_holds_a_car_above_top_speed_for_a_while,
                     oil_halves_the_top_speed_of_the_next_car_and_is_gone,
                     a_dart_spins_the_car_ahead_for_2_seconds, a_dart_ends_on_a_wall,
                     oil_that_lands_on_a_wall_spares_its_car_until_that_has_left_it);
}
