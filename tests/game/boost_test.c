#include "driftty/game/drift.h"

#include "support/suite.h"
#include "support/tracks.h"

/* From the finish the ring runs east for a long way, to a right-hand corner. */
static struct track track;
static struct world world;
static struct boost *const boost = &world.cars[0].boost;

static const struct command throttle = {.throttle = COMMAND_FULL_PEDAL};
static const struct command fire = {.throttle = COMMAND_FULL_PEDAL, .buttons = COMMAND_BOOST};

static void start(enum car_kind kind, int cars)
{
    track_free(&track);
    track = tracks_generate((struct bubble_plan){.width = 30, .height = 12, .tile_size = 30});
    struct rules rules = {.laps = 3, .cars = cars, .players = cars};
    rules_set_car(&rules, kind);
    tracks_start_world(&world, &track, rules);
    for (int car = 0; car < cars; car++)
        tracks_put_car(&world, car, 10 + 20 * car, 0, car_models[kind].top);
}

static int steer_for(int side, double seconds, enum event_kind kind)
{
    const struct command command = {(int8_t)(side * COMMAND_FULL_STEER),
                                    .throttle = COMMAND_FULL_PEDAL};
    return tracks_run(&world, command, seconds, kind);
}

START_TEST(a_drift_into_a_corner_charges_it_and_one_the_other_way_does_not)
{
    start(CAR_DRIFTER, 1);
    const double entry = corner_after(&track, 0).entry;
    tracks_put_car(&world, 0, entry - 15, -8, 36);
    ck_assert_int_eq(steer_for(1, 1.1, EVENT_BOOST_READY), 1);
    ck_assert(boost_is_ready(&world.cars[0]));

    start(CAR_DRIFTER, 1);
    tracks_put_car(&world, 0, entry - 15, 8, 36);
    steer_for(-1, 0.7, EVENT_KINDS);
    ck_assert(drift_is_sliding(&world.cars[0], &world.bodies[0]) && boost->charge == 0);
}
END_TEST

START_TEST(weaving_down_a_straight_charges_nothing)
{
    start(CAR_DRIFTER, 1);
    steer_for(1, 0.2, EVENT_KINDS);
    for (int i = 0; i < 3; i++)
        steer_for(i % 2 ? 1 : -1, 0.5, EVENT_KINDS);
    ck_assert_double_gt(world.drifts[0].chain, 20);
    ck_assert(boost->charge == 0 && world.cars[0].wall_hits == 0);
}
END_TEST

START_TEST(it_fires_once_and_burns_for_as_long_as_its_charge)
{
    start(CAR_DRIFTER, 1);
    const struct car_model *model = world.cars[0].model;
    boost->charge = BOOST_READY_CHARGE - 0.01;
    ck_assert_int_eq(tracks_run(&world, fire, 0.1, EVENT_BOOST_FIRED), 0);
    boost->charge = 0.5;
    ck_assert_int_eq(tracks_run(&world, fire, model->boost.burn_time / 2 - 0.05, EVENT_BOOST_FIRED),
                     1);
    ck_assert(boost->burning && boost->fired == 1);
    ck_assert_double_eq_tol(world_speed(&world, 0), model->top * model->boost.top_fraction, 1e-9);
    tracks_run(&world, throttle, 0.1, EVENT_KINDS);
    ck_assert(!boost->burning && boost->charge == 0);
    tracks_run(&world, throttle, 2, EVENT_KINDS);
    ck_assert_double_eq_tol(world_speed(&world, 0), model->top, 1e-9);
}
END_TEST

START_TEST(the_brake_puts_it_out_and_keeps_the_rest)
{
    start(CAR_DRIFTER, 1);
    boost->charge = 1;
    tracks_run(&world, fire, 0.5, EVENT_KINDS);
    tracks_run(&world, (struct command){.brake = COMMAND_FULL_PEDAL}, 0.3, EVENT_KINDS);
    ck_assert(!boost->burning && boost->charge > 0.7);
}
END_TEST

START_TEST(a_wall_and_a_rescue_empty_it)
{
    start(CAR_DRIFTER, 1);
    boost->charge = 1;
    ck_assert_int_eq(steer_for(1, 1.5, EVENT_BOOST_LOST), 1);
    ck_assert(world.cars[0].wall_hits > 0 && boost->charge == 0);
    boost->charge = 1;
    tracks_run(&world, (struct command){.buttons = COMMAND_RESCUE}, TICK_S, EVENT_KINDS);
    ck_assert(boost->charge == 0);
}
END_TEST

/* The first car's speed after it has followed the second, that far to one side. */
static double speed_behind(enum car_kind kind, double offset)
{
    start(kind, 2);
    tracks_put_car(&world, 0, 5, offset, car_models[kind].top);
    struct events events;
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++)
        world_step(&world, (const struct command[]){throttle, throttle}, &events);
    ck_assert(world.cars[1].slipstream == 0);
    return world_speed(&world, 0) / car_models[kind].top;
}

START_TEST(a_slipstream_pulls_only_the_car_that_is_right_behind)
{
    ck_assert_double_gt(speed_behind(CAR_DRIFTER, 0), 1.08);
    ck_assert_double_eq_tol(speed_behind(CAR_DRIFTER, 9), 1, 1e-9);
    ck_assert_double_eq_tol(speed_behind(CAR_CLASSIC, 0), 1, 1e-9);
}
END_TEST

START_TEST(the_hash_sees_the_charge_and_the_slipstream)
{
    start(CAR_DRIFTER, 1);
    const uint64_t plain = world_hash(&world);
    boost->charge = 0.5;
    const uint64_t charged = world_hash(&world);
    world.cars[0].slipstream = 0.5;
    ck_assert(charged != plain && world_hash(&world) != charged);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_drift_into_a_corner_charges_it_and_one_the_other_way_does_not,
                     weaving_down_a_straight_charges_nothing,
                     it_fires_once_and_burns_for_as_long_as_its_charge,
                     the_brake_puts_it_out_and_keeps_the_rest, a_wall_and_a_rescue_empty_it,
                     a_slipstream_pulls_only_the_car_that_is_right_behind,
                     the_hash_sees_the_charge_and_the_slipstream);
}
