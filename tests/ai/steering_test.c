#include "ai/steering.h"

#include "driftty/ai/rivals.h"
#include "support/rivals.h"
#include "support/suite.h"

#define SPEED_MPS 30.0
#define ON_STRAIGHT_M 150.0
#define IN_BEND_M 470.0

static const struct gains gains = {RIVALS_DEFAULT_KP, RIVALS_DEFAULT_KI, RIVALS_DEFAULT_KD};

static struct track track;
static struct world world;
static struct lanes lanes;
static struct lane_plan plan;
static double integral;
static struct car *const car = &world.cars[0];
static struct body *const body = &world.bodies[0];

/* The car is on the racing line, at the speed that its driver wants. */
static void stage(enum car_kind kind, double distance)
{
    lanes_free(&lanes);
    track_free(&track);
    track = rivals_straight_track("");
    tracks_start_world(&world, &track, (struct rules){.laps = 1, .cars = 1, .models = {kind}});
    lanes_build(&lanes, &track, car->model, DIFFICULTY_NORMAL, false);
    tracks_put_car(&world, 0, distance, 0, 0);
    const struct node *node = &lanes.lines[LINE_RACING][world.progress[0].gate];
    body->position = node->at;
    body->velocity = vec_scale(node->direction, SPEED_MPS);
    car_face(car, trig_angle(node->direction));
    plan = (struct lane_plan){.corners = 1, .top = SPEED_MPS, .cap = 100, .boost_top = 60};
    integral = 0;
}

static struct command think(void)
{
    struct lane_plan copy = plan;
    return steering_follow(&integral, &gains, &lanes, &world, 0, &copy);
}

static struct command drive(double seconds)
{
    struct command commands[WORLD_CARS] = {{0}};
    for (int step = 0; step < seconds * TICKS_PER_SECOND; step++) {
        if (step % THINK_TICKS == 0)
            commands[0] = steering_follow(&integral, &gains, &lanes, &world, 0, &plan);
        world_step(&world, commands, &(struct events){0});
    }
    return commands[0];
}

static double off_lane(void)
{
    const struct node node = lanes_node(&lanes, lanes_position_of(&lanes, &world, 0), plan.lane);
    return line_offset(&node, body->position);
}

START_TEST(the_pedals_make_up_for_a_slope_and_never_reverse_a_car_that_has_stopped)
{
    stage(CAR_DRIFTER, ON_STRAIGHT_M);
    ck_assert(!think().brake && think().throttle < COMMAND_FULL_PEDAL / 10);
    car->slope = 0.3;
    ck_assert_int_gt(think().throttle, COMMAND_FULL_PEDAL / 10);
    car->slope = 0;
    plan.top = SPEED_MPS - 0.1;
    ck_assert(!think().brake && !think().throttle);
    plan.top = SPEED_MPS - 2;
    ck_assert(think().brake > 0 && think().brake < COMMAND_FULL_PEDAL);
    plan.cap = 0;
    ck_assert_int_eq(think().brake, COMMAND_FULL_PEDAL);
    drive(4);
    ck_assert(!car->reversing && world_speed(&world, 0) < 1);
}
END_TEST

START_TEST(a_boost_is_fired_only_on_the_lane_with_the_brakes_off_and_speed_to_gain)
{
    enum { UNWANTED, WIDE, BRAKING, HELD_UP, BENDING, NO_REASON };
    for (int reason = 0; reason <= NO_REASON; reason++) {
        stage(CAR_DRIFTER, reason == BENDING ? IN_BEND_M : ON_STRAIGHT_M);
        plan.boost = reason != UNWANTED;
        body->velocity.y += reason == WIDE ? 8 : 0;
        plan.top = reason == BRAKING ? 20 : 50;
        plan.cap = reason == HELD_UP ? SPEED_MPS + 4 : plan.cap;
        if (reason == BENDING)
            body->velocity = vec_scale(body->velocity, 1.5);
        ck_assert_msg((think().buttons == COMMAND_BOOST) == (reason == NO_REASON), "%d", reason);
    }
}
END_TEST

START_TEST(a_boost_is_put_out_when_the_car_leaves_its_lane)
{
    for (int sideways = -12; sideways <= 12; sideways += 6) {
        stage(CAR_DRIFTER, ON_STRAIGHT_M);
        plan.top = 50;
        car->boost.burning = true;
        body->velocity.y += sideways;
        ck_assert_int_eq(think().brake > 0, sideways < -6 || sideways > 6);
    }
}
END_TEST

START_TEST(a_car_that_slides_at_a_barrier_slows_down)
{
    for (int sideways = 10; sideways <= 30; sideways += 20) {
        stage(CAR_CLASSIC, ON_STRAIGHT_M);
        plan.top = 45;
        body->velocity.y += body->position.y > 0 ? -sideways : sideways;
        body->velocity.y *= sideways > 10 ? 1.5 : 1;
        ck_assert_int_eq(think().brake > 0, sideways > 10);
    }
}
END_TEST

START_TEST(every_car_holds_its_line_through_a_bend_with_or_without_its_boost)
{
    static const double most_m[CAR_MODELS] = {0.4, 0.6, 1.2, 3, 1.4};
    for (int i = 0; i < 2 * CAR_MODELS; i++) {
        stage((enum car_kind)(i / 2), 250);
        plan.top = 50;
        plan.boost = i % 2 && car->model->traits.has_boost;
        double worst = 0;
        while (world.progress[0].distance < 700 && world_time(&world) < 20) {
            car->boost.charge = plan.boost;
            drive(THINK_S);
            worst = real_max(worst, fabs(plan.lane) * 8 + fabs(off_lane()));
        }
        ck_assert_msg(worst < most_m[i / 2], "car %d strays %g m", i, worst);
        ck_assert_double_ge(world.progress[0].distance, 700);
        ck_assert_int_eq(car->boost.fired > 0, plan.boost);
    }
}
END_TEST

START_TEST(a_change_of_lane_is_brisk_and_does_not_overshoot)
{
    for (int i = 0; i < 2 * CAR_MODELS; i++) {
        stage((enum car_kind)(i / 2), 40);
        plan.goal = i % 2 ? 0.5 : -0.5;
        drive(0.25);
        ck_assert_double_lt(fabs(plan.lane), 0.15);
        for (int step = 0; step < 12; step++) {
            drive(0.25);
            ck_assert_double_lt(lanes_lane_of_car(&lanes, &world, 0) / plan.goal, 1.2);
        }
        ck_assert_double_eq_tol(lanes_lane_of_car(&lanes, &world, 0), plan.goal, 0.1);
    }
}
END_TEST

START_TEST(a_car_that_is_knocked_far_off_its_lane_comes_back_gently)
{
    stage(CAR_DRIFTER, 40);
    body->position.y += body->position.y > 0 ? -6 : 6;
    drive(THINK_S);
    ck_assert_double_gt(fabs(plan.lane), 0.4);
    ck_assert_double_lt(fabs(off_lane()), 1.2);
    drive(4);
    ck_assert_double_lt(fabs(lanes_lane_of_car(&lanes, &world, 0)), 0.1);
}
END_TEST

START_TEST(a_steady_push_to_one_side_is_steered_against_harder_up_to_a_limit)
{
    for (int side = -1; side <= 1; side += 2) {
        stage(CAR_CLASSIC, ON_STRAIGHT_M);
        body->position.y += 0.5 * side;
        const struct gains only_integral = {.ki = 5};
        int steers[3] = {0};
        for (int i = 0; i < COUNT_OF(steers); i++)
            for (int step = 0; step < (i ? 6 / THINK_S : 1); step++)
                steers[i] =
                    -side *
                    steering_follow(&integral, &only_integral, &lanes, &world, 0, &plan).steer;
        ck_assert_int_gt(steers[1], steers[0]);
        ck_assert_int_eq(steers[2], steers[1]);
    }
}
END_TEST

START_TEST(the_handbrake_helps_a_turned_wheel_to_slow_the_car_and_never_while_it_unwinds)
{
    for (int i = 0; i < 4; i++) {
        const int side = i % 2 ? 1 : -1;
        const bool unwinding = i / 2;
        stage(CAR_DRIFTER, ON_STRAIGHT_M);
        plan.cap = 10;
        car_face(car, (unwinding ? 0.6 : -0.6) * side);
        ck_assert(!think().buttons);
        car->wheel = 0.9 * side;
        ck_assert_int_eq(think().buttons == COMMAND_HANDBRAKE, !unwinding);
    }
}
END_TEST

START_TEST(seeking_turns_slowly_and_then_arrives_at_the_speed_given)
{
    for (int degrees = -150; degrees <= 150; degrees += 100) {
        stage(CAR_DRIFTER, ON_STRAIGHT_M);
        tracks_put_car(&world, 0, ON_STRAIGHT_M, 0, 0);
        car_face(car, degrees * TRIG_DEGREE);
        const vec2 goal = vec(ON_STRAIGHT_M + 60, 0);
        struct command commands[WORLD_CARS] = {{0}};
        for (int step = 0; body->position.x < goal.x - 5 && step < 10 * TICKS_PER_SECOND; step++) {
            if (step % THINK_TICKS == 0)
                commands[0] = steering_seek(&world, 0, goal, 14);
            world_step(&world, commands, &(struct events){0});
            ck_require(car->facing.x > 0 || world_speed(&world, 0) < 4, "too fast to turn");
        }
        ck_assert_double_lt(vec_distance(body->position, goal), 5.2);
        ck_assert_double_eq_tol(world_speed(&world, 0), 14, 1);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_pedals_make_up_for_a_slope_and_never_reverse_a_car_that_has_stopped,
                     a_boost_is_fired_only_on_the_lane_with_the_brakes_off_and_speed_to_gain,
                     a_boost_is_put_out_when_the_car_leaves_its_lane,
                     a_car_that_slides_at_a_barrier_slows_down,
                     every_car_holds_its_line_through_a_bend_with_or_without_its_boost,
                     a_change_of_lane_is_brisk_and_does_not_overshoot,
                     a_car_that_is_knocked_far_off_its_lane_comes_back_gently,
                     a_steady_push_to_one_side_is_steered_against_harder_up_to_a_limit,
                     the_handbrake_helps_a_turned_wheel_to_slow_the_car_and_never_while_it_unwinds,
                     seeking_turns_slowly_and_then_arrives_at_the_speed_given);
}
