#include "audio/listener.h"

#include "support/suite.h"

static const struct listeners alone = {.count = 1};
static struct world world;
static struct car_sound sounds[WORLD_CARS];

/* Cars in a row, facing east, that far east of the first. */
static void line_up(int count, const double *east)
{
    world_init(&world, NULL, &(struct rules){.laps = 3});
    world.tick = 2 * COUNTDOWN_TICKS;
    for (int car = 0; car < count; car++)
        world_put_car(&world, car, (struct pose){vec(east[car], 0), 0});
}

#define LINE_UP(...) \
    line_up(COUNT_OF(((const double[]){__VA_ARGS__})), (const double[]){__VA_ARGS__})

static struct effect_request hear(enum event_kind kind, int car, double value)
{
    return listener_event(&world, alone,
                          &(struct event){kind, car, world.bodies[car].position, value});
}

static double squeal_at(double sideways)
{
    world.bodies[0].velocity = vec(30, sideways);
    listener_cars(&world, alone, sounds);
    return sounds[0].frictions[FRICTION_SQUEAL];
}

START_TEST(tyres_squeal_above_three_metres_a_second_sideways)
{
    LINE_UP(0);
    ck_assert_double_eq(squeal_at(2.9), 0);
    ck_assert_double_gt(squeal_at(3.5), 0);
    ck_assert_double_gt(squeal_at(-12), squeal_at(6));
    world.cars[0].surface = SURFACE_GRASS;
    ck_assert_double_eq(squeal_at(12), 0);
    ck_assert_double_gt(sounds[0].frictions[FRICTION_RUMBLE], 0);
}

START_TEST(left_and_right_turn_with_the_picture)
{
    LINE_UP(0, 10);
    listener_cars(&world, (struct listeners){0, 1, {TRIG_PI}}, sounds);
    ck_assert_double_lt(sounds[1].pan, -0.1);
    listener_cars(&world, (struct listeners){0, 1, {TRIG_PI / 2}}, sounds);
    ck_assert_double_eq_tol(sounds[1].pan, 0, 1e-6);
}

START_TEST(rivals_are_panned_and_fade_with_distance)
{
    LINE_UP(0, 10, -40, 300);
    listener_cars(&world, alone, sounds);
    ck_assert(sounds[0].gain == 1 && sounds[0].pan == 0);
    ck_assert(sounds[1].pan > 0 && sounds[2].pan < -sounds[1].pan);
    ck_assert(sounds[1].gain < 0.5 && sounds[2].gain < sounds[1].gain && sounds[2].gain > 0);
    ck_assert_double_eq(sounds[3].gain, 0);
}

START_TEST(only_the_nearest_rivals_are_heard)
{
    LINE_UP(0, 60, 10, 20, 50, 30, 40);
    listener_cars(&world, alone, sounds);
    for (int car = 1; car < world.car_count; car++)
        ck_assert((sounds[car].gain > 0) == (world.bodies[car].position.x < 45));
}

START_TEST(a_rival_drops_in_pitch_as_it_passes)
{
    LINE_UP(0, -20);
    world.bodies[1].velocity = vec(30, 0);
    listener_cars(&world, alone, sounds);
    const double coming = sounds[1].drive.hz;
    world.bodies[1].position.x = 20;
    listener_cars(&world, alone, sounds);
    ck_assert_double_gt(coming, 1.15 * sounds[1].drive.hz);
}

START_TEST(two_players_have_a_side_each)
{
    LINE_UP(0, -500, -505);
    listener_cars(&world, (struct listeners){.count = 2}, sounds);
    ck_assert(sounds[0].pan < 0 && sounds[1].pan > 0 && sounds[0].gain == sounds[1].gain);
    ck_assert(sounds[2].gain > 0 && sounds[2].pan > 0);
}

START_TEST(every_kind_of_event_has_a_sound)
{
    LINE_UP(0);
    for (enum event_kind kind = 0; kind < EVENT_KINDS; kind++)
        ck_assert_msg(hear(kind, 0, 2).effect != EFFECT_NONE, "event %d is silent", kind);
}

START_TEST(a_thud_scales_with_the_hit_and_the_distance)
{
    LINE_UP(0, 30, 500);
    ck_assert_double_gt(hear(EVENT_WALL_HIT, 0, 2).gain, 0);
    ck_assert_double_gt(hear(EVENT_WALL_HIT, 0, 25).gain, 3 * hear(EVENT_WALL_HIT, 0, 2).gain);
    ck_assert_double_lt(hear(EVENT_WALL_HIT, 1, 25).gain, hear(EVENT_WALL_HIT, 0, 25).gain / 2);
    ck_assert_int_eq(hear(EVENT_WALL_HIT, 2, 25).effect, EFFECT_NONE);
}

START_TEST(laps_chime_for_their_own_driver_and_the_last_stands_out)
{
    LINE_UP(0, 5);
    ck_assert_int_eq(hear(EVENT_LAP, 1, 20).effect, EFFECT_NONE);
    static const enum effect after[] = {EFFECT_LAP, EFFECT_FINAL_LAP, EFFECT_NONE};
    for (int lap = 0; lap < COUNT_OF(after); lap++) {
        world.progress[0].laps = lap + 1;
        ck_assert_int_eq(hear(EVENT_LAP, 0, 20).effect, after[lap]);
    }
}

START_TEST(each_car_has_its_own_note)
{
    for (enum car_kind car = 0; car < CAR_MODELS; car++) {
        const struct engine_drive drive = listener_lone_car(car, 0).drive;
        ck_assert_int_eq(drive.car, car);
        for (enum car_kind other = 0; other < car; other++)
            ck_assert_double_gt(fabs(drive.hz / listener_lone_car(other, 0).drive.hz - 1), 0.04);
    }
}

START_TEST(any_boost_is_heard_and_only_ones_own_slipstream)
{
    LINE_UP(0, 10);
    for (int car = 0; car < world.car_count; car++) {
        world.cars[car].slipstream = 1;
        world.cars[car].boost.burning = true;
    }
    listener_cars(&world, alone, sounds);
    ck_assert(sounds[0].frictions[FRICTION_ROAR] > 0 && sounds[1].frictions[FRICTION_ROAR] > 0);
    ck_assert(sounds[0].frictions[FRICTION_WIND] > 0 && sounds[1].frictions[FRICTION_WIND] == 0);
}

START_TEST(the_boost_and_the_grades_sound_by_their_values)
{
    LINE_UP(0);
    ck_assert_double_gt(hear(EVENT_BOOST_READY, 0, 1).pitch, hear(EVENT_BOOST_READY, 0, 0.3).pitch);
    ck_assert_double_gt(hear(EVENT_BOOST_LOST, 0, 1).gain, hear(EVENT_BOOST_LOST, 0, 0.05).gain);
    ck_assert_int_eq(hear(EVENT_CORNER, 0, CORNER_EARLY).effect, EFFECT_EARLY);
    ck_assert_int_eq(hear(EVENT_CORNER, 0, CORNER_LATE).effect, EFFECT_LATE);
}

int main(void)
{
    return SUITE_RUN(left_and_right_turn_with_the_picture, each_car_has_its_own_note,
                     any_boost_is_heard_and_only_ones_own_slipstream,
                     the_boost_and_the_grades_sound_by_their_values,
                     tyres_squeal_above_three_metres_a_second_sideways,
                     rivals_are_panned_and_fade_with_distance, only_the_nearest_rivals_are_heard,
                     a_rival_drops_in_pitch_as_it_passes, two_players_have_a_side_each,
                     every_kind_of_event_has_a_sound, a_thud_scales_with_the_hit_and_the_distance,
                     laps_chime_for_their_own_driver_and_the_last_stands_out);
}
