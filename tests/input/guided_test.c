/* Guided steering, press by press, on a terminal that reports no releases. */
#include "driftty/base/text.h"
#include "driftty/store/catalog.h"
#include "input/seat.h"
#include "support/pursuit_rig.h"
#include "support/rig.h"
#include "support/rivals.h"
#include "support/suite.h"
#include "support/tracks.h"

#define CAR(rig) (&(rig)->world.cars[0])
#define FIRST_CAR(world) ((const struct seat_car[]){seat_car_of(world, 0)})
#define POSITION(rig) ((rig)->world.bodies[0].position)

static struct rig *driving(vec2 at, double heading, double speed)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_XTERM);
    rig_put_car(rig, at, heading, speed);
    rig_tap(rig, CODE_UP);
    return rig;
}

static struct rig *nearing_the_corner(double seconds)
{
    return driving(vec(RIG_CORNER_X - seconds * car_models[CAR_CLASSIC].top, 15), 0,
                   car_models[CAR_CLASSIC].top);
}

static void finish_clean(struct rig *rig, double heading)
{
    ck_assert_double_eq_tol(rig_heading(rig), heading, 1);
    ck_assert_int_eq(CAR(rig)->wall_hits, 0);
    rig_free(rig);
}

START_TEST(without_a_press_the_car_goes_straight_into_the_corner)
{
    struct rig *rig = nearing_the_corner(1);
    rig_run(rig, 3);
    ck_assert_double_eq(rig_heading(rig), 0);
    ck_assert_int_gt(CAR(rig)->wall_hits, 0);
    rig_free(rig);
}
END_TEST

START_TEST(a_tap_on_a_straight_turns_a_notch_at_once_and_at_any_speed)
{
    for (int speed = 0; speed < 50; speed += 6) {
        struct rig *rig = driving(vec(300, 22), 0, speed);
        rig_tap(rig, CODE_LEFT);
        rig_run(rig, 0.15);
        ck_assert_double_lt(rig_heading(rig), -3);
        rig_run(rig, 1);
        finish_clean(rig, -22.5);
    }
}
END_TEST

START_TEST(a_tap_each_way_changes_lane)
{
    for (int tenths = 3; tenths <= 6; tenths++) {
        struct rig *rig = driving(vec(300, 7), 0, 40);
        rig_tap(rig, CODE_RIGHT);
        rig_run(rig, tenths / 10.0);
        rig_tap(rig, CODE_LEFT);
        rig_run(rig, 3);
        ck_assert_double_gt(POSITION(rig).y, 11);
        finish_clean(rig, 0);
    }
}
END_TEST

START_TEST(a_player_who_insists_gets_the_wall)
{
    struct rig *rig = driving(vec(300, 15), 0, car_models[CAR_CLASSIC].top);
    rig_hold(rig, CODE_LEFT, 3.5);
    ck_assert_int_gt(CAR(rig)->wall_hits, 0);
    rig_free(rig);
}
END_TEST

START_TEST(one_tap_takes_a_corner_early_or_late)
{
    for (int tenths = 4; tenths <= 13; tenths++) {
        struct rig *rig = nearing_the_corner(tenths / 10.0);
        rig_tap(rig, CODE_RIGHT);
        rig_run(rig, 3.5);
        ck_assert_msg(CAR(rig)->wall_hits == 0 && fabs(rig_heading(rig) - 90) < 1,
                      "%d tenths before: heading %.1f, %d hits", tenths, rig_heading(rig),
                      CAR(rig)->wall_hits);
        rig_free(rig);
    }
}
END_TEST

/* The drifter, at that speed and so many seconds before the corner. */
static struct rig *drifter_nearing(double seconds, double speed)
{
    struct rig *rig = driving(vec(RIG_CORNER_X - seconds * speed, 15), 0, speed);
    CAR(rig)->model = &car_models[CAR_DRIFTER];
    return rig;
}

START_TEST(an_early_press_takes_the_drifter_to_the_inside_but_not_into_the_wall)
{
    double inside[2];
    for (int early = 0; early <= 1; early++) {
        struct rig *rig = drifter_nearing(early ? 1.5 : 1.05, 43);
        rig_tap(rig, CODE_RIGHT);
        while (POSITION(rig).x < RIG_CORNER_X - 15)
            rig_step(rig);
        inside[early] = POSITION(rig).y - 15;
        rig_run(rig, 4);
        finish_clean(rig, 90);
    }
    ck_assert_double_gt(inside[1], inside[0] + 2);
}
END_TEST

START_TEST(after_a_crash_at_a_boosts_speed_a_press_is_only_a_notch_for_a_second)
{
    for (int boosted = 0; boosted <= 1; boosted++) {
        struct rig *rig = drifter_nearing(0.3, boosted ? 60 : 43);
        struct guided guided = {0};
        struct button keys[DRIVING_ACTIONS] = {[ACTION_RIGHT] = {.presses = 1, .active = true}};
        guided_step(&guided, keys, FIRST_CAR(&rig->world));
        keys[ACTION_RIGHT].presses = 0;
        rig->world.bodies[0].velocity = vec(20, 0);
        CAR(rig)->wall_ticks = 1;
        for (int tick = 0; tick < 1.2 * TICKS_PER_SECOND; tick++) {
            guided_step(&guided, keys, FIRST_CAR(&rig->world));
            if (tick == 0 || tick == TICKS_PER_SECOND * 9 / 10)
                ck_assert_int_eq(guided.on_road, !boosted);
        }
        ck_assert(guided.on_road);
        rig_free(rig);
    }
}
END_TEST

START_TEST(a_key_held_right_through_a_corner_does_not_turn_too_far)
{
    struct rig *rig = nearing_the_corner(1.2);
    rig_hold(rig, CODE_RIGHT, 2.4);
    rig_run(rig, 1.5);
    finish_clean(rig, 90);
}
END_TEST

START_TEST(the_wrong_key_never_takes_the_corner)
{
    for (int tenths = 2; tenths <= 12; tenths += 2) {
        struct rig *rig = nearing_the_corner(tenths / 10.0);
        rig_tap(rig, CODE_LEFT);
        rig_run(rig, 2);
        ck_assert_double_lt(rig_heading(rig), 1);
        rig_free(rig);
    }
}
END_TEST

START_TEST(after_stray_turns_a_corner_takes_a_second_press)
{
    for (int presses = 1; presses <= 2; presses++) {
        struct rig *rig = nearing_the_corner(5);
        for (int i = 0; i < 2; i++) {
            rig_put_car(rig, vec(300, 15), 0, 10);
            rig_tap(rig, CODE_LEFT);
            rig_run(rig, 0.8);
        }
        rig_put_car(rig, vec(RIG_CORNER_X - 40, 15), 0, 40);
        for (int i = 0; i < presses; i++)
            rig_tap(rig, CODE_RIGHT);
        rig_run(rig, 2);
        ck_assert_int_eq(CAR(rig)->wall_hits == 0, presses == 2);
        rig_free(rig);
    }
}
END_TEST

START_TEST(the_opposite_key_cancels_a_turn)
{
    struct rig *rig = nearing_the_corner(0.7);
    rig_tap(rig, CODE_RIGHT);
    rig_run(rig, 0.25);
    rig_tap(rig, CODE_LEFT);
    rig_run(rig, 1.5);
    ck_assert_double_lt(rig_heading(rig), 50);
    rig_free(rig);
}
END_TEST

START_TEST(one_press_against_a_slide_keeps_the_bend_and_a_second_cancels_it)
{
    for (int presses = 1; presses <= 2; presses++) {
        struct rig *rig = nearing_the_corner(0.6);
        struct guided guided = {0};
        struct button keys[DRIVING_ACTIONS] = {[ACTION_RIGHT] = {.presses = 1, .active = true}};
        guided_step(&guided, keys, FIRST_CAR(&rig->world));
        rig_put_car(rig, vec(RIG_CORNER_X - 2, 15), 0, 12);
        car_face(CAR(rig), 60 * TRIG_DEGREE);
        keys[ACTION_RIGHT].presses = 0;
        keys[ACTION_LEFT] = (struct button){.presses = presses, .active = true};
        guided_step(&guided, keys, FIRST_CAR(&rig->world));
        ck_assert_int_eq(guided.side, presses == 1 ? 1 : -1);
        rig_free(rig);
    }
}
END_TEST

START_TEST(a_car_that_spins_in_a_bend_goes_on_round_it)
{
    struct rig *rig = driving(vec(RIG_CORNER_X, 15), 0, 10);
    rig_tap(rig, CODE_RIGHT);
    rig_run(rig, 0.1);
    CAR(rig)->spin_ticks = TICKS_PER_SECOND;
    rig_run(rig, 5);
    finish_clean(rig, 90);
}
END_TEST

START_TEST(another_key_does_not_end_a_turn)
{
    const uint32_t others[] = {'e', CODE_UP, CODE_SPACE, 'x'};
    for (int i = 0; i < COUNT_OF(others); i++) {
        struct rig *rig = nearing_the_corner(1.2);
        rig_down(rig, CODE_RIGHT);
        rig_run(rig, 0.9);
        rig_tap(rig, others[i]);
        rig_run(rig, 4);
        finish_clean(rig, 90);
    }
}
END_TEST

START_TEST(a_turn_carries_on_after_a_pause)
{
    struct rig *rig = nearing_the_corner(0.9);
    rig_hold(rig, CODE_RIGHT, 0.2);
    controls_release(rig->controls);
    rig_run(rig, 3);
    ck_assert_int_eq(rig->commands[0].throttle, COMMAND_FULL_PEDAL);
    finish_clean(rig, 90);
}
END_TEST

/* The drift score for the corner, when `key` follows the first press that often. */
static int corner_score(uint32_t key, int times)
{
    struct rig *rig = nearing_the_corner(0.4);
    rig_tap(rig, CODE_RIGHT);
    for (int i = 0; i < times; i++) {
        rig_run(rig, 0.17);
        rig_tap(rig, key);
    }
    rig_run(rig, 4);
    const int score = rig->world.drifts[0].score;
    finish_clean(rig, 90);
    return score;
}

START_TEST(further_taps_deepen_a_drift)
{
    const int plain = corner_score(CODE_NONE, 0);
    ck_assert_int_gt(plain, 100);
    ck_assert_int_gt(corner_score(CODE_RIGHT, 5), plain * 11 / 10);
}
END_TEST

START_TEST(the_handbrake_throws_a_turn_into_a_drift)
{
    for (int pulled = 0; pulled <= 1; pulled++) {
        struct rig *rig = driving(vec(300, 7), 0, 35);
        rig_tap(rig, CODE_RIGHT);
        if (pulled)
            rig_tap(rig, CODE_SPACE);
        rig_run(rig, 0.4);
        const double slip = trig_between(rig->world.bodies[0].velocity, CAR(rig)->facing);
        ck_assert_msg((slip > 18 * TRIG_DEGREE) == pulled, "%.1f degrees", slip / TRIG_DEGREE);
        rig_free(rig);
    }
}
END_TEST

/* The drift score after the corner and four seconds of straight, with taps from side to side. */
static struct drift weave_after_corner(int taps_each_way)
{
    struct rig *rig = nearing_the_corner(0.6);
    rig_hold(rig, CODE_RIGHT, 1.3);
    ck_assert(drift_is_sliding(CAR(rig), &rig->world.bodies[0]));
    for (int i = 0; i < 32; i++) {
        if (i % 4 < taps_each_way)
            rig_tap(rig, i / 4 % 2 ? CODE_RIGHT : CODE_LEFT);
        rig_run(rig, 0.13);
    }
    const struct drift drift = rig->world.drifts[0];
    ck_assert_int_eq(CAR(rig)->wall_hits, 0);
    rig_free(rig);
    return drift;
}

START_TEST(a_chain_is_banked_on_the_straight_unless_the_player_links_it)
{
    const struct drift straight = weave_after_corner(0);
    ck_assert(straight.score > 100 && straight.chain == 0);
    const struct drift linked = weave_after_corner(2);
    ck_assert_int_eq(linked.score, 0);
    ck_assert_double_gt(linked.chain, 3 * straight.score);
    ck_assert_int_ge(drift_multiplier(&linked), 4);
}
END_TEST

START_TEST(one_press_gets_a_car_off_the_wall_that_it_hit_nose_first)
{
    struct rig *rig = driving(vec(300, 15), -90, 20);
    rig_run(rig, 2);
    ck_assert_double_lt(world_speed(&rig->world, 0), 1);
    rig_tap(rig, CODE_RIGHT);
    rig_run(rig, 2);
    ck_assert_double_gt(rig->world.bodies[0].velocity.x, 15);
    rig_run(rig, 1);
    CAR(rig)->wall_hits = 0;
    finish_clean(rig, 0);
}
END_TEST

START_TEST(one_press_either_way_turns_round_a_car_that_goes_the_wrong_way)
{
    for (uint32_t key = CODE_LEFT; key <= CODE_RIGHT; key++) {
        struct rig *rig = driving(vec(300, 15), 180, 15);
        rig_tap(rig, key);
        rig_run(rig, 4);
        ck_assert_double_eq_tol(rig_heading(rig), 0, 1);
        ck_assert_double_gt(rig->world.bodies[0].velocity.x, 20);
        rig_free(rig);
    }
}
END_TEST

START_TEST(with_no_road_a_press_is_a_notch_and_a_burst_leads_by_no_more_than_the_limit)
{
    struct track track;
    ck_assert(catalog_load_shipped("pinball", &track, NULL));
    for (int presses = 1; presses <= 4; presses += 3) {
        struct rig *rig = rig_new(&track, STEERING_GUIDED, 1, RIG_XTERM);
        rig_run(rig, 3.1);
        car_face(CAR(rig), 0);
        for (int i = 0; i < presses; i++)
            rig_tap(rig, CODE_RIGHT);
        rig_run(rig, 1);
        finish_clean(rig, presses == 1 ? 22.5 : 35);
    }
    track_free(&track);
}
END_TEST

START_TEST(with_no_road_one_press_gets_a_car_off_a_wall)
{
    struct track track;
    rig_arena(&track, RIG_EMPTY_ARENA "player = 20 70\nhunter = 180 20\n");
    struct rig *rig = rig_new(&track, STEERING_GUIDED, 1, RIG_XTERM);
    rig_run(rig, 3.1);
    car_face(CAR(rig), TRIG_PI);
    rig_tap(rig, CODE_UP);
    rig_run(rig, 4);
    ck_assert_double_lt(world_speed(&rig->world, 0), 1);
    rig_tap(rig, CODE_RIGHT);
    rig_run(rig, 1.5);
    ck_assert_double_gt(world_speed(&rig->world, 0), 8);
    rig_free(rig);
    track_free(&track);
}
END_TEST

START_TEST(a_tap_each_way_gets_a_car_round_a_block_that_it_has_run_into)
{
    struct track track = rivals_straight_track(
        "[obstacle]\npoint = 107 -4\npoint = 115 -4\npoint = 115 4\npoint = 107 4\n");
    struct rig *rig = rig_new(&track, STEERING_GUIDED, 1, RIG_XTERM);
    rig_tap(rig, CODE_UP);
    rig_run(rig, 3);
    rig_put_car(rig, vec(100, 0), 0, 10);
    rig_run(rig, 2.5);
    ck_assert_double_lt(world_speed(&rig->world, 0), 1);
    rig_tap(rig, CODE_LEFT);
    rig_run(rig, 1);
    rig_tap(rig, CODE_RIGHT);
    rig_run(rig, 3.5);
    ck_assert_double_gt(POSITION(rig).x, 130);
    ck_assert_double_eq_tol(rig_heading(rig), 0, 1);
    rig_free(rig);
    track_free(&track);
}
END_TEST

START_TEST(a_car_leaves_a_spin_or_a_rescue_going_straight)
{
    struct rig *rig = driving(vec(300, 15), 0, 30);
    CAR(rig)->spin_ticks = 2 * TICKS_PER_SECOND;
    rig_run(rig, 0.5);
    rig_tap(rig, CODE_LEFT);
    rig_run(rig, 3);
    ck_assert_double_eq_tol(rig_heading(rig), 0, 1);

    rig_put_car(rig, vec(300, 15), 60, 0);
    rig_tap(rig, CODE_DOWN);
    rig_tap(rig, CODE_RIGHT);
    rig_run(rig, 0.1);
    rig_tap(rig, 'r');
    rig_run(rig, 2);
    ck_assert_int_eq(CAR(rig)->rescues, 1);
    ck_assert_double_gt(rig->world.bodies[0].velocity.x, 15);
    finish_clean(rig, 0);
}
END_TEST

START_TEST(keys_tried_on_the_grid_latch_the_throttle_and_turn_nothing)
{
    const struct bubble_plan plan = BUBBLE_DEFAULTS;
    struct track track = tracks_generate(plan);
    struct rig *rig = rig_new(&track, STEERING_GUIDED, 1, RIG_XTERM);
    rig_tap(rig, CODE_UP);
    rig_tap(rig, CODE_LEFT);
    rig_tap(rig, CODE_DOWN);
    rig_run(rig, 4);
    ck_assert_double_gt(rig->world.bodies[0].velocity.x, 13);
    finish_clean(rig, 0);
    track_free(&track);
}
END_TEST

START_TEST(a_rescue_in_an_arena_ends_reverse_too)
{
    struct track arena;
    rig_generated_arena(&arena, 1);
    struct rig *rig = rig_new(&arena, STEERING_GUIDED, 1, RIG_XTERM);
    rig_run(rig, 3.1);
    rig_tap(rig, CODE_DOWN);
    rig_run(rig, 0.5);
    ck_assert(CAR(rig)->reversing);
    rig_tap(rig, 'r');
    rig_run(rig, 1);
    ck_assert_int_eq(CAR(rig)->rescues, 1);
    ck_assert_double_gt(vec_dot(rig->world.bodies[0].velocity, CAR(rig)->facing), 5);
    rig_free(rig);
    track_free(&arena);
}
END_TEST

START_TEST(a_car_that_was_rescued_earlier_takes_a_corner_with_one_tap)
{
    struct rig *rig = nearing_the_corner(1);
    CAR(rig)->rescues = 1;
    rig_step(rig);
    rig_tap(rig, CODE_RIGHT);
    rig_run(rig, 3.5);
    finish_clean(rig, 90);
}
END_TEST

/* How long one press of Right turns a car that never gets any further, up to 6 s. */
static double seconds_of_turn(double x, double speed, bool interrupted)
{
    struct rig *rig = driving(vec(x, 15), 0, speed);
    struct guided guided = {0};
    struct button keys[DRIVING_ACTIONS] = {{0}};
    button_press(&keys[ACTION_RIGHT], false);
    if (interrupted)
        button_interrupt(&keys[ACTION_RIGHT]);
    int ticks = 0;
    do {
        guided_step(&guided, keys, FIRST_CAR(&rig->world));
        button_age(&keys[ACTION_RIGHT]);
    } while (guided.side && ++ticks < 6 * TICKS_PER_SECOND);
    rig_free(rig);
    return ticks * TICK_S;
}

START_TEST(a_turn_lasts_a_moment_on_a_straight_and_for_as_long_as_the_car_is_in_its_bend)
{
    ck_assert_double_eq_tol(seconds_of_turn(300, 30, false), 0.7, 0.1);
    ck_assert_double_eq_tol(seconds_of_turn(300, 30, true), 0.7, 0.1);
    ck_assert_double_gt(seconds_of_turn(RIG_CORNER_X - 5, 30, false), 5);
    ck_assert_double_gt(seconds_of_turn(RIG_CORNER_X, 5, false), 5);
}
END_TEST

START_TEST(the_scheme_changes_only_while_nothing_turns_the_car)
{
    enum { LEFT_KEY, RIGHT_KEY, GUIDED_TURN, WHEEL, SLIDE, NOTHING };
    for (int cause = 0; cause <= NOTHING; cause++) {
        struct rig *rig = driving(vec(300, 15), 0, 30);
        struct seat seat = {.guided.steering = cause == GUIDED_TURN};
        if (cause <= RIGHT_KEY)
            button_press(&seat.keys[cause == LEFT_KEY ? ACTION_LEFT : ACTION_RIGHT], false);
        CAR(rig)->wheel = cause == WHEEL ? -0.2 : 0;
        car_face(CAR(rig), cause == SLIDE ? 0.7 : 0);
        ck_assert_msg(seat_runs_straight(&seat, FIRST_CAR(&rig->world)) == (cause == NOTHING), "%d",
                      cause);
        rig->world.tick = 0;
        ck_assert(seat_runs_straight(&seat, FIRST_CAR(&rig->world)));
        rig_free(rig);
    }
}
END_TEST

START_TEST(a_turn_that_a_pause_cut_into_lasts_as_if_its_key_were_held)
{
    struct rig *rig = driving(vec(RIG_CORNER_X - 5, 15), 0, 30);
    struct seat seat = {.steering = STEERING_GUIDED};
    button_press(&seat.keys[ACTION_RIGHT], false);
    for (int tick = 0; tick < 4 * TICKS_PER_SECOND; tick++) {
        CAR(rig)->command = seat_step(&seat, FIRST_CAR(&rig->world));
        if (tick == 0 || tick == 2 * TICKS_PER_SECOND)
            seat_release(&seat);
    }
    ck_assert_int_eq(seat.guided.side, 1);
    rig_free(rig);
}
END_TEST

/* The turn to the right, in degrees, that is made of a wish to go straight on at 30 m/s. */
static double turn_forced(const char *sections, double heading, double offset, uint8_t buttons)
{
    struct track track = rivals_straight_track(sections);
    struct world world;
    tracks_start_world(&world, &track,
                       (struct rules){.laps = 1, .cars = 1, .models = {CAR_DRIFTER}});
    tracks_put_car(&world, 0, 100, offset, 30);
    car_face(&world.cars[0], heading * TRIG_DEGREE);
    world.bodies[0].velocity = vec_scale(world.cars[0].facing, 30);
    world.cars[0].command.buttons = buttons;
    const double turn =
        lookahead_best_turn(FIRST_CAR(&world), (struct turn_range){1, 0, 0, TRIG_PI / 2, 0});
    track_free(&track);
    return turn / TRIG_DEGREE;
}

START_TEST(a_turn_is_tightened_to_miss_a_wall_or_sand_and_less_so_under_the_handbrake)
{
    ck_assert_double_eq(turn_forced("", 0, 0, 0), 0);
    ck_assert_double_gt(turn_forced("[wall w]\npoint = 124 -8\npoint = 124 0\n", 0, 0, 0), 10);
    ck_assert_double_gt(turn_forced("[surface s]\ntype = sand\npoint = 110 -9\npoint = 140 -9\n"
                                    "point = 140 0.3\npoint = 110 0.3\n",
                                    0, 0, 0),
                        0);
    double plain = 0, rotated = 0;
    for (int offset = -4; offset <= 0; offset++) {
        plain += turn_forced("", -20, offset, 0);
        rotated += turn_forced("", -20, offset, COMMAND_HANDBRAKE);
    }
    ck_assert_double_gt(rotated, 0);
    ck_assert_double_lt(rotated, plain);
}
END_TEST

START_TEST(in_reverse_a_press_is_a_notch_whatever_the_road_asks)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_XTERM);
    rig_put_car(rig, vec(300, 8), -10, 0);
    rig_tap(rig, CODE_DOWN);
    rig_run(rig, 0.8);
    rig_tap(rig, CODE_RIGHT);
    rig_run(rig, 1.5);
    finish_clean(rig, 12.5);
}
END_TEST

START_TEST(a_turn_is_forgotten_once_the_autopilot_has_steered)
{
    struct rig *rig = nearing_the_corner(0.8);
    rig_tap(rig, CODE_RIGHT);
    rig_step(rig);
    CAR(rig)->command.steer = -1;
    rig_run(rig, 0.7);
    ck_assert_double_lt(rig_heading(rig), 2);
    rig_free(rig);
}
END_TEST

START_TEST(the_handbrake_or_a_held_key_keeps_a_turn_going_where_there_is_no_road)
{
    struct track track;
    rig_arena(&track, RIG_EMPTY_ARENA "player = 100 70\nhunter = 10 10\n");
    double turned[3];
    for (int way = 0; way < COUNT_OF(turned); way++) {
        struct rig *rig = rig_new(&track, STEERING_GUIDED, 1, RIG_KITTY);
        rig->world.tick = COUNTDOWN_TICKS;
        rig_put_car(rig, vec(100, 70), 0, 25);
        if (way == 2)
            rig_down(rig, CODE_SPACE);
        rig_hold(rig, CODE_RIGHT, way == 1 ? 0.8 : 0.05);
        rig_run(rig, 0.6);
        turned[way] = rig_heading(rig);
        rig_free(rig);
    }
    ck_assert(turned[1] > turned[0] + 20 && turned[2] > turned[0] + 10);
    track_free(&track);
}
END_TEST

START_TEST(a_key_that_is_still_down_takes_up_its_turn_after_a_loss_of_control)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_KITTY);
    rig_put_car(rig, vec(RIG_CORNER_X - 30, 15), 0, 40);
    rig_down(rig, CODE_RIGHT);
    rig_step(rig);
    CAR(rig)->command.steer = -1;
    rig_run(rig, 1);
    ck_assert_double_gt(rig_heading(rig), 30);
    rig_free(rig);
}
END_TEST

START_TEST(a_turn_is_tightened_less_for_a_run_off_than_for_a_barrier)
{
    struct track track = rivals_straight_track("");
    struct world world;
    tracks_start_world(&world, &track, (struct rules){.laps = 1, .cars = 1});
    double turns[2] = {0};
    for (int runoff = 0; runoff <= 1; runoff++) {
        track.source.runoff = 10 * runoff;
        for (int slide = 9; slide <= 15; slide++) {
            tracks_put_car(&world, 0, 100, -10, 30);
            world.bodies[0].velocity.y = -slide;
            turns[runoff] += lookahead_best_turn(FIRST_CAR(&world),
                                                 (struct turn_range){1, 0, 0, TRIG_PI / 2, 0});
        }
    }
    ck_assert_double_lt(turns[1], turns[0]);
    track_free(&track);
}
END_TEST

START_TEST(a_car_that_faces_nearly_backwards_may_turn_the_long_way_round)
{
    struct rig *rig = driving(vec(300, 15), 150, 0);
    ck_assert_double_eq_tol(lookahead_road(FIRST_CAR(&rig->world), -1).road / TRIG_DEGREE, 150, 1);
    ck_assert_double_eq_tol(lookahead_road(FIRST_CAR(&rig->world), 1).road / TRIG_DEGREE, 210, 1);
    rig_free(rig);
}
END_TEST

/* Takes a press of Right, and then so many seconds, with a car that never gets any further. */
static struct guided after_press(const struct rig *rig, struct guided guided, double seconds)
{
    struct button keys[DRIVING_ACTIONS] = {{0}};
    button_press(&keys[ACTION_RIGHT], false);
    for (int tick = 0; tick <= seconds * TICKS_PER_SECOND; tick++) {
        guided_step(&guided, keys, FIRST_CAR(&rig->world));
        button_age(&keys[ACTION_RIGHT]);
    }
    return guided;
}

START_TEST(the_road_takes_over_from_an_early_press_after_half_a_second)
{
    struct rig *rig = drifter_nearing(1.6, 25);
    ck_assert(!after_press(rig, (struct guided){0}, 0.4).on_road);
    ck_assert(after_press(rig, (struct guided){0}, 0.8).on_road);
    CAR(rig)->model = &car_models[CAR_CLASSIC];
    ck_assert_double_eq(after_press(rig, (struct guided){0}, 0).early_wait, 0);
    rig_free(rig);
}
END_TEST

START_TEST(a_key_that_is_held_long_after_its_bend_gets_the_wall)
{
    struct rig *rig = nearing_the_corner(0.8);
    rig_down(rig, CODE_RIGHT);
    rig_run(rig, 2.5);
    ck_assert_int_eq(CAR(rig)->wall_hits, 0);
    rig_run(rig, 4);
    ck_assert_int_gt(CAR(rig)->wall_hits, 0);
    rig_free(rig);
}
END_TEST

START_TEST(a_turn_is_over_soon_after_the_car_has_left_its_bend)
{
    struct rig *rig = nearing_the_corner(0.5);
    struct guided guided = after_press(rig, (struct guided){0}, 1);
    rig_put_car(rig, vec(RIG_CORNER_X + 15, 100), 90, 40);
    const struct button keys[DRIVING_ACTIONS] = {{0}};
    for (int tick = 0; tick < TICKS_PER_SECOND / 2; tick++)
        guided_step(&guided, keys, FIRST_CAR(&rig->world));
    ck_assert(guided.side == 0 && guided.follows_road);
    rig_free(rig);
}
END_TEST

START_TEST(with_a_chain_at_stake_a_press_on_a_straight_is_a_flick_that_misses_the_wall)
{
    for (int chain = 0; chain <= 1; chain++) {
        struct rig *rig = driving(vec(300, 15), 0, 40);
        rig->world.drifts[0].chain = chain * 150;
        rig_tap(rig, CODE_RIGHT);
        rig_run(rig, 0.4);
        ck_assert_double_gt(rig_heading(rig), 8);
        rig_run(rig, 2);
        ck_assert_int_eq(CAR(rig)->wall_hits == 0, chain);
        rig_free(rig);
    }
}
END_TEST

START_TEST(a_press_against_a_bend_is_a_stray_in_a_long_chain_and_a_flick_in_a_short_one)
{
    for (int combo = 1; combo <= 3; combo += 2) {
        struct rig *rig = nearing_the_corner(0.6);
        rig->world.drifts[0] = (struct drift){.chain = 500, .combo = combo};
        struct guided guided = {0};
        const struct button keys[DRIVING_ACTIONS] = {
            [ACTION_LEFT] = {.presses = 1, .active = true}};
        guided_step(&guided, keys, FIRST_CAR(&rig->world));
        ck_assert_int_eq(guided.on_road, combo == 1);
        ck_assert_int_eq(guided.strays > 0, combo == 3);
        rig_free(rig);
    }
}
END_TEST

START_TEST(a_rescue_forgives_strays_but_one_more_brings_the_second_press_back)
{
    for (int strays = 0; strays <= 1; strays++) {
        struct rig *rig = nearing_the_corner(5);
        struct seat seat = {.steering = STEERING_GUIDED, .guided.strays = 3};
        CAR(rig)->rescues = 1;
        for (int i = 0; i < strays; i++)
            button_press(&seat.keys[ACTION_LEFT], false);
        CAR(rig)->command = seat_step(&seat, FIRST_CAR(&rig->world));
        rig_put_car(rig, vec(RIG_CORNER_X - 30, 15), 0, 40);
        ck_assert_int_eq(after_press(rig, seat.guided, 0).on_road, !strays);
        rig_free(rig);
    }
}
END_TEST

START_TEST(a_thin_wall_across_the_way_is_steered_round_at_any_distance)
{
    for (int x = 119; x <= 125; x++) {
        const struct formatted_text wall =
            text_format("[wall w]\npoint = %d -11\npoint = %d 0\n", x, x);
        const double turn = turn_forced(wall.text, 0, 0, 0);
        ck_assert_msg(turn > 10, "at %d m: %.1f degrees", x, turn);
    }
}
END_TEST

START_TEST(a_press_that_comes_just_after_its_bend_is_no_swerve)
{
    struct rig *rig = nearing_the_corner(0.5);
    const struct guided guided = after_press(rig, (struct guided){0}, 0.2);
    rig_put_car(rig, vec(RIG_CORNER_X + 15, 100), 90, 40);
    ck_assert(after_press(rig, guided, 0).on_road);
    rig_free(rig);
}
END_TEST

START_TEST(only_a_car_that_a_wall_has_stopped_turns_a_right_angle_on_one_press)
{
    for (int speed = 2; speed <= 6; speed += 4) {
        struct rig *rig = driving(vec(300, 15), 0, speed);
        CAR(rig)->wall_ticks = 1;
        const double turn = after_press(rig, (struct guided){0}, 0).target / TRIG_DEGREE;
        ck_assert_double_eq_tol(turn, speed == 2 ? 90 : 22.5, 1);
        rig_free(rig);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        a_press_that_comes_just_after_its_bend_is_no_swerve,
        only_a_car_that_a_wall_has_stopped_turns_a_right_angle_on_one_press,
        the_road_takes_over_from_an_early_press_after_half_a_second,
        a_key_that_is_held_long_after_its_bend_gets_the_wall,
        a_turn_is_over_soon_after_the_car_has_left_its_bend,
        with_a_chain_at_stake_a_press_on_a_straight_is_a_flick_that_misses_the_wall,
        a_press_against_a_bend_is_a_stray_in_a_long_chain_and_a_flick_in_a_short_one,
        a_rescue_forgives_strays_but_one_more_brings_the_second_press_back,
        a_thin_wall_across_the_way_is_steered_round_at_any_distance,
        without_a_press_the_car_goes_straight_into_the_corner,
        a_tap_on_a_straight_turns_a_notch_at_once_and_at_any_speed, a_tap_each_way_changes_lane,
        a_player_who_insists_gets_the_wall, one_tap_takes_a_corner_early_or_late,
        an_early_press_takes_the_drifter_to_the_inside_but_not_into_the_wall,
        after_a_crash_at_a_boosts_speed_a_press_is_only_a_notch_for_a_second,
        a_key_held_right_through_a_corner_does_not_turn_too_far,
        the_wrong_key_never_takes_the_corner, after_stray_turns_a_corner_takes_a_second_press,
        one_press_against_a_slide_keeps_the_bend_and_a_second_cancels_it,
        a_car_that_spins_in_a_bend_goes_on_round_it, the_opposite_key_cancels_a_turn,
        another_key_does_not_end_a_turn, a_turn_carries_on_after_a_pause,
        further_taps_deepen_a_drift, the_handbrake_throws_a_turn_into_a_drift,
        a_chain_is_banked_on_the_straight_unless_the_player_links_it,
        one_press_gets_a_car_off_the_wall_that_it_hit_nose_first,
        one_press_either_way_turns_round_a_car_that_goes_the_wrong_way,
        with_no_road_a_press_is_a_notch_and_a_burst_leads_by_no_more_than_the_limit,
        with_no_road_one_press_gets_a_car_off_a_wall,
        a_tap_each_way_gets_a_car_round_a_block_that_it_has_run_into,
        a_car_leaves_a_spin_or_a_rescue_going_straight,
        keys_tried_on_the_grid_latch_the_throttle_and_turn_nothing,
        a_rescue_in_an_arena_ends_reverse_too,
        a_car_that_was_rescued_earlier_takes_a_corner_with_one_tap,
        a_turn_lasts_a_moment_on_a_straight_and_for_as_long_as_the_car_is_in_its_bend,
        the_scheme_changes_only_while_nothing_turns_the_car,
        a_turn_that_a_pause_cut_into_lasts_as_if_its_key_were_held,
        a_turn_is_tightened_to_miss_a_wall_or_sand_and_less_so_under_the_handbrake,
        in_reverse_a_press_is_a_notch_whatever_the_road_asks,
        a_turn_is_forgotten_once_the_autopilot_has_steered,
        the_handbrake_or_a_held_key_keeps_a_turn_going_where_there_is_no_road,
        a_key_that_is_still_down_takes_up_its_turn_after_a_loss_of_control,
        a_turn_is_tightened_less_for_a_run_off_than_for_a_barrier,
        a_car_that_faces_nearly_backwards_may_turn_the_long_way_round);
}
