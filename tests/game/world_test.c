#include "driftty/game/world.h"

#include "driftty/track/track.h"
#include "support/suite.h"
#include "support/tracks.h"

static struct world world;
static struct world twin;

static void flail(struct rng *rng, struct command *commands)
{
    for (int car = 0; car < RULES_MAX_CARS; car++) {
        const uint64_t bits = rng_next(rng);
        commands[car] = (struct command){
            .steer = (int8_t)((int)(bits & 0xff) - 128),
            .throttle = bits & 0x700 ? COMMAND_FULL_PEDAL : 0,
            .brake = bits & 0x700 ? 0 : COMMAND_FULL_PEDAL,
            .buttons = (uint8_t)(bits & 0xf000 ? COMMAND_USE : bits >> 16),
        };
    }
}

static void check_car(int car, double distance_before, const struct events *events)
{
    const vec2 position = world.bodies[car].position;
    struct track_spot spot;
    ck_require(track_locate(world.track, position, &spot), "car %d is outside the walls", car);
    const double astray =
        remainder(spot.distance - world.progress[car].distance, world.track->length);
    ck_require(fabs(astray) < 0.01, "car %d is not where its gates say", car);
    for (int i = 0; i < events->count; i++)
        if (events->list[i].kind == EVENT_RESCUE && events->list[i].car == car) {
            track_locate(world.track, events->list[i].at, &spot);
            ck_require(remainder(spot.distance - distance_before, world.track->length) < 1e-6,
                       "a rescue moved car %d forward", car);
        }
}

START_TEST(nobody_moves_before_the_third_second_ends)
{
    struct track track = tracks_default(1);
    world_start(&world, &track, &(struct rules){.laps = 1, .cars = 5, .players = 1});
    const struct command throttle = {.throttle = COMMAND_FULL_PEDAL};
    ck_assert_int_eq(tracks_run(&world, throttle, 3, EVENT_COUNTDOWN), 3);
    ck_assert_double_eq(world_speed(&world, 0), 0);
    ck_assert_int_eq(world.progress[0].place, 5);
    ck_assert_int_eq(tracks_run(&world, throttle, TICK_S, EVENT_COUNTDOWN), 1);
    ck_assert_double_gt(world_speed(&world, 0), 0);
    track_free(&track);
}
END_TEST

START_TEST(no_car_leaves_the_walls_or_gains_by_a_rescue_whatever_it_is_told)
{
    for (uint64_t seed = 0; seed < 1000; seed++) {
        struct rng rng = rng_make(seed, 0);
        const int width = 3 + (int)(seed % 28);
        const int height = 3 + (int)(seed / 28 % 28);
        struct track track = tracks_generate(
            (struct bubble_plan){seed, width, height, 0.7, rng_between(&rng, 15, 60)});
        world_start(&world, &track, &(struct rules){MODE_RACE, 99, 3, 0, true, .seed = seed});
        world.tick = COUNTDOWN_TICKS;
        const double start = rng_between(&rng, 20, track.length);
        for (int car = 0; car < world.car_count; car++)
            tracks_put_car(&world, car, start - 5 * car, car - 1, 60);
        struct command commands[WORLD_CARS];
        struct events events;
        for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
            if (tick % 30 == 0)
                flail(&rng, commands);
            const int car = tick % world.car_count;
            const double before = world.progress[car].distance;
            world_step(&world, commands, &events);
            check_car(car, before, &events);
        }
        track_free(&track);
    }
}
END_TEST

START_TEST(a_copy_runs_on_alike_and_the_hash_sees_a_difference)
{
    struct track track = tracks_default(3);
    tracks_start_world(&world, &track, (struct rules){MODE_RACE, 3, 12, 0, true, .seed = 3});
    twin = world;
    struct rng rng = rng_make(3, 0);
    struct command commands[WORLD_CARS];
    struct events events;
    for (int tick = 0; tick < 1000; tick++) {
        flail(&rng, commands);
        world_step(&world, commands, &events);
        world_step(&twin, commands, &events);
    }
    ck_assert_uint_eq(world_hash(&world), world_hash(&twin));
    twin.bodies[11].position.x = nextafter(twin.bodies[11].position.x, 0);
    ck_assert_uint_ne(world_hash(&world), world_hash(&twin));
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(nobody_moves_before_the_third_second_ends,
                     no_car_leaves_the_walls_or_gains_by_a_rescue_whatever_it_is_told,
                     a_copy_runs_on_alike_and_the_hash_sees_a_difference);
}
