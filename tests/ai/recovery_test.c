#include "ai/recovery.h"

#include "support/rivals.h"
#include "support/suite.h"

static const struct rules alone = {.cars = 1};

/* A car that stays where it is put, while its recovery is updated. */
static struct track track;
static struct world world;
static struct lanes lanes;
static struct recovery recovery;
static struct recovery_mesh mesh;
static struct command command;

#define POCKET "[wall pocket]\npoint = 20 2\npoint = 220 2\npoint = 220 14\n"

static void stage(const char *sections, vec2 at, double speed)
{
    recovery_mesh_free(&mesh);
    mesh = (struct recovery_mesh){0};
    lanes_free(&lanes);
    track_free(&track);
    track = rivals_straight_track(sections);
    tracks_start_world(&world, &track, (struct rules){.laps = 1, .cars = 1});
    lanes_build(&lanes, &track, world.cars[0].model, DIFFICULTY_NORMAL, false);
    tracks_put_car(&world, 0, at.x, at.y, speed);
    recovery = recovery_start(&world, 0);
}

/* Whether the last update took the car over. */
static bool update_for(double seconds)
{
    bool driving = false;
    for (int i = int_round(seconds / THINK_S); i > 0; i--)
        driving = recovery_drive(&recovery, &mesh, &lanes, &world, 0, &command);
    return driving;
}

/* Puts a rival down at rest, and returns its rescues on the way to 250 m. */
static int rescues_from(const char *sections, vec2 at, double seconds)
{
    track = rivals_straight_track(sections);
    struct race *race = rivals_start_race(&track, alone);
    tracks_put_car(&race->world, 0, at.x, at.y, 0);
    const int rescues = rivals_run(race, seconds, EVENT_RESCUE);
    ck_assert_double_gt(race->world.progress[0].distance, 250);
    race_free(race);
    track_free(&track);
    return rescues;
}

START_TEST(a_rival_behind_a_wall_drives_back_round_it)
{
    const char *pocket = "[wall pocket]\npoint = 100 2\npoint = 160 2\npoint = 160 14\n";
    ck_assert_int_eq(rescues_from(pocket, vec(155, 8), 20), 0);
    ck_assert_int_eq(rescues_from(pocket, vec(110, 8), 20), 0);
}
END_TEST

START_TEST(a_rival_deep_in_a_dead_end_is_not_rescued_while_it_gets_out)
{
    ck_assert_int_eq(rescues_from("[wall pocket]\npoint = 20 2\npoint = 220 2\npoint = 220 14\n",
                                  vec(215, 8), 40),
                     0);
}
END_TEST

START_TEST(a_rival_in_the_hollow_of_an_obstacle_gets_out)
{
    ck_assert_int_eq(rescues_from("[obstacle cup]\npoint = 130 -7\npoint = 160 -7\npoint = 160 7\n"
                                  "point = 130 7\npoint = 130 5\npoint = 158 5\npoint = 158 -5\n"
                                  "point = 130 -5\n",
                                  vec(155.5, 0), 16),
                     0);
}
END_TEST

START_TEST(a_rival_with_no_way_out_is_rescued_once)
{
    ck_assert_int_eq(rescues_from("[wall pen]\npoint = 140 14\npoint = 140 4\npoint = 160 4\n"
                                  "point = 160 14\n",
                                  vec(150, 9), 25),
                     1);
}
END_TEST

START_TEST(a_rival_that_is_held_fast_backs_out)
{
    track = rivals_straight_track("");
    struct race *race = rivals_start_race(&track, alone);
    bool reversed = false;
    for (int step = 0; step < 2 * TICKS_PER_SECOND; step++) {
        race->world.bodies[0].velocity = vec(0, 0);
        race_step(race, NULL);
        reversed |= race->world.cars[0].reversing;
    }
    ck_assert(reversed);
    race_free(race);
    track_free(&track);
}
END_TEST

/* The player drives at random, and hands over at whatever pose and speed that ends in. */
START_TEST(the_autopilot_takes_over_from_anything)
{
    track = tracks_default(4);
    struct race *race = rivals_start_race(&track, (struct rules){.cars = 1, .players = 1});
    const struct progress *progress = &race->world.progress[0];
    struct rng rng = rng_make(1, 0);
    for (int round = 0; round < 25; round++) {
        const int steer = rng_below(&rng, 81) - 40;
        const struct command wild = {.steer = (int8_t)steer,
                                     .throttle = round % 3 ? COMMAND_FULL_PEDAL : 0,
                                     .brake = round % 3 ? 0 : COMMAND_FULL_PEDAL};
        for (int step = 100 + rng_below(&rng, 400); step > 0; step--)
            race_step(race, &wild);
        const double from = progress->distance;
        for (int step = 0; step < 7 * TICKS_PER_SECOND; step++)
            race_step(race, NULL);
        ck_assert_msg(progress->distance > from + 70, "round %d: %g m", round,
                      progress->distance - from);
    }
    ck_assert_int_eq(race->world.cars[0].rescues, 0);
    race_free(race);
    track_free(&track);
}
END_TEST

START_TEST(a_rival_that_must_turn_round_puts_out_its_boost_and_races_on)
{
    for (int degrees = 90; degrees <= 270; degrees += 90) {
        track = rivals_straight_track("");
        struct race *race =
            rivals_start_race(&track, (struct rules){.cars = 1, .models = {CAR_DRIFTER}});
        tracks_put_car(&race->world, 0, 100, 0, 0);
        struct car *car = &race->world.cars[0];
        car_face(car, trig_wrap(degrees * TRIG_DEGREE));
        car->boost = (struct boost){.charge = 1, .burning = true};
        rivals_run(race, 0.1, EVENT_WALL_HIT);
        ck_assert(!car->boost.burning);
        ck_assert_int_eq(rivals_run(race, 6, EVENT_WALL_HIT), 0);
        ck_assert_double_gt(race->world.progress[0].distance, 170);
        race_free(race);
        track_free(&track);
    }
}
END_TEST

START_TEST(a_rival_that_is_getting_nowhere_is_rescued_late_and_then_tries_again)
{
    track = rivals_straight_track("");
    struct race *race = rivals_start_race(&track, alone);
    int asked = 0;
    for (int step = 0; step < 25 * TICKS_PER_SECOND; step++) {
        tracks_put_car(&race->world, 0, 100, 0, 0);
        race_step(race, NULL);
        asked += race->commands[0].buttons == COMMAND_RESCUE;
        ck_require(!asked || step > 10 * TICKS_PER_SECOND, "rescued at step %d", step);
    }
    ck_assert_int_eq(asked, THINK_TICKS);
    race_free(race);
    track_free(&track);
}
END_TEST

START_TEST(a_lost_rival_hurries_along_a_straight_and_does_not_stop_at_its_goal)
{
    stage("", vec(100, 0), 18);
    recovery.stuck = recovery.lost = true;
    recovery.goal = lanes_advance(&lanes, lanes_position_of(&lanes, &world, 0), 0, 20);
    ck_assert(update_for(THINK_S) && command.brake);
    ck_assert(update_for(7 * THINK_S) && command.throttle);
}
END_TEST

START_TEST(a_rival_that_takes_over_in_reverse_goes_forwards_at_once)
{
    track = rivals_straight_track("");
    struct race *race = rivals_start_race(&track, alone);
    tracks_put_car(&race->world, 0, 100, 0, 0);
    car_face(&race->world.cars[0], 1.2);
    race->world.bodies[0].velocity = vec_scale(race->world.cars[0].facing, -11);
    race->world.cars[0].reversing = true;
    race_step(race, NULL);
    ck_assert(race->commands[0].throttle && !race->commands[0].brake);
    race_free(race);
    track_free(&track);
}
END_TEST

START_TEST(a_slide_is_left_to_the_driver_until_the_car_points_or_travels_off_the_road)
{
    static const struct {
        double speed, facing, travel; /* m/s, and degrees off the road */
        bool reversing, recovers;
    } cases[] = {
        {0, 25, 0, false, false},  {0, 40, 0, false, true},   {3, 60, 0, false, true},
        {5, 60, 0, false, false},  {20, 80, 0, false, false}, {20, 90, 0, false, true},
        {20, 0, 45, false, false}, {20, 0, 60, false, true},  {1, 0, 0, true, true},
        {20, 0, 0, true, true},
    };
    stage("", vec(150, 0), 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        car_face(&world.cars[0], cases[i].facing * TRIG_DEGREE);
        world.bodies[0].velocity =
            vec_scale(trig_direction(cases[i].travel * TRIG_DEGREE), cases[i].speed);
        world.cars[0].reversing = cases[i].reversing;
        ck_assert_msg(update_for(THINK_S) == cases[i].recovers, "case %d", i);
    }
}
END_TEST

START_TEST(a_car_rejoins_its_own_lane_further_on_the_faster_it_goes)
{
    for (int speed = 5; speed <= 40; speed += 35) {
        stage("", vec(150, 2), speed);
        car_face(&world.cars[0], TRIG_PI);
        ck_assert(update_for(THINK_S));
        ck_assert_double_eq_tol(recovery.aim.x, speed > 5 ? 174 : 162, 1);
        ck_assert_double_eq_tol(recovery.aim.y, 2, 1);
        ck_assert(recovery.speed > 10 && recovery.speed < 20);
    }
}
END_TEST

START_TEST(only_a_car_that_pushes_and_does_not_move_backs_out_and_only_briefly)
{
    for (int i = 0; i < 3; i++) {
        stage("", vec(150, 0), i == 0 ? 2 : 0);
        world.cars[0].command.throttle = i == 1 ? 0 : COMMAND_FULL_PEDAL;
        ck_assert(!update_for(0.9));
        ck_assert_int_eq(update_for(0.2), i == 2);
        world.cars[0].command.throttle = 0;
        ck_assert_int_eq(update_for(0.6) && command.brake, i == 2);
        ck_assert(!update_for(0.3));
    }
}
END_TEST

START_TEST(a_car_that_gets_nowhere_is_led_by_the_mesh_until_it_makes_progress)
{
    stage("", vec(150, 0), 0);
    ck_assert(!update_for(4.8));
    tracks_put_car(&world, 0, 153, 0, 0);
    ck_assert(update_for(0.4));
    ck_assert_double_eq_tol(recovery.aim.x, 159, 1);
    ck_assert_double_gt(lanes_node(&lanes, recovery.goal, 0).at.x, 300);
    ck_assert(recovery.speed > 20 && recovery.speed < 30);
    tracks_put_car(&world, 0, 157, 0, 0);
    ck_assert(!update_for(THINK_S));
    ck_assert(!update_for(4.8));
}
END_TEST

START_TEST(a_lost_car_plans_at_once_and_then_ten_times_a_second)
{
    stage(POCKET, vec(200, 8), 0);
    int plans = 0;
    for (int i = 0; i < 30; i++) {
        const vec2 aim = recovery.aim;
        world.bodies[0].position.x -= 0.1;
        ck_assert(update_for(THINK_S));
        plans += recovery.aim.x != aim.x;
        ck_assert_double_lt(recovery.aim.x, world.bodies[0].position.x);
        ck_assert_double_lt(recovery.speed, 15);
    }
    ck_assert_int_eq(plans, 10);
}
END_TEST

START_TEST(a_car_that_is_lost_again_is_not_rescued_for_having_further_to_go)
{
    stage(POCKET, vec(40, 8), 0);
    ck_assert(update_for(1));
    for (int second = 0; second < 20; second++) {
        tracks_put_car(&world, 0, 215 - 6 * second, 8, 0);
        for (int i = 0; i < 1 / THINK_S; i++)
            ck_require(update_for(THINK_S) && !command.buttons, "rescued after %d s", second);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_rival_behind_a_wall_drives_back_round_it,
                     a_rival_deep_in_a_dead_end_is_not_rescued_while_it_gets_out,
                     a_rival_in_the_hollow_of_an_obstacle_gets_out,
                     a_rival_with_no_way_out_is_rescued_once, a_rival_that_is_held_fast_backs_out,
                     the_autopilot_takes_over_from_anything,
                     a_rival_that_must_turn_round_puts_out_its_boost_and_races_on,
                     a_rival_that_is_getting_nowhere_is_rescued_late_and_then_tries_again,
                     a_lost_rival_hurries_along_a_straight_and_does_not_stop_at_its_goal,
                     a_rival_that_takes_over_in_reverse_goes_forwards_at_once,
                     a_slide_is_left_to_the_driver_until_the_car_points_or_travels_off_the_road,
                     a_car_rejoins_its_own_lane_further_on_the_faster_it_goes,
                     only_a_car_that_pushes_and_does_not_move_backs_out_and_only_briefly,
                     a_car_that_gets_nowhere_is_led_by_the_mesh_until_it_makes_progress,
                     a_lost_car_plans_at_once_and_then_ten_times_a_second,
                     a_car_that_is_lost_again_is_not_rescued_for_having_further_to_go);
}
