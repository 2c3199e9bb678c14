#include "ai/tactics.h"

#include "support/rivals.h"
#include "support/suite.h"

/* The cars of a full grid with one player. */
enum { PLAYER, BARON, GRANNY, RHINO, YETI, PIRATE, OGRE, COMET, VIXEN, LUCKY, TURTLE, ACE };

static struct track track;
static struct world world;
static struct lanes lanes;
static struct tactics tactics;
static struct lane_plan plan;

/* Holds the rival at that distance, and the player that far ahead of it and to its right. The rest
 * stay on the grid. */
static void stage(enum car_kind kind, int rival, double distance, vec2 player)
{
    struct rules rules = {.laps = 1, .cars = RULES_MAX_CARS, .players = 1};
    rules_set_car(&rules, kind);
    lanes_free(&lanes);
    track_free(&track);
    track = rivals_straight_track("");
    tracks_start_world(&world, &track, rules);
    lanes_build(&lanes, &track, &car_models[kind], DIFFICULTY_NORMAL, false);
    const vec2 line =
        lanes_node(&lanes, (struct line_position){track_spot_at(&track, distance).gate, 0}, 0).at;
    const double offset =
        corridor_offset(track_gate(&track, track_spot_at(&track, distance).gate), line);
    tracks_put_car(&world, rival, distance, offset, 35);
    tracks_put_car(&world, PLAYER, distance + player.x, offset + player.y, 35);
    tactics = tactics_start(&world, rival);
    plan = (struct lane_plan){0};
}

static struct preference think(void)
{
    const struct preference preference = tactics_update(&tactics, &lanes, &world, &plan);
    tactics_set_pace(&tactics, &lanes.skill, &world, &plan);
    return preference;
}

static int mistakes_in_five_minutes(enum car_kind kind, int rival, double behind)
{
    stage(kind, rival, 150, vec(-behind, 0));
    int mistakes = 0;
    for (int i = 0; i < 300 * TICKS_PER_SECOND / PLAN_TICKS; i++) {
        const double before = tactics.mistake_left;
        think();
        mistakes += tactics.mistake_left > before;
    }
    return mistakes;
}

START_TEST(a_player_on_its_tail_presses_a_rival_into_a_mistake)
{
    const int usual = mistakes_in_five_minutes(CAR_DRIFTER, BARON, 10);
    ck_assert_int_gt(usual, 15);
    ck_assert_int_gt(mistakes_in_five_minutes(CAR_DRIFTER, ACE, 10), usual);
    ck_assert_int_eq(mistakes_in_five_minutes(CAR_DRIFTER, TURTLE, 10), 0);
    ck_assert_int_eq(mistakes_in_five_minutes(CAR_DRIFTER, BARON, 25), 0);
    ck_assert_int_eq(mistakes_in_five_minutes(CAR_CLASSIC, BARON, 10), 0);
}
END_TEST

static double lane_wanted(int rival, double distance, vec2 player)
{
    stage(CAR_DRIFTER, rival, distance, player);
    return think().lane;
}

START_TEST(one_blocks_and_another_moves_over)
{
    ck_assert_double_gt(lane_wanted(BARON, 150, vec(-20, 5)), 0.4);
    ck_assert_double_lt(lane_wanted(TURTLE, 150, vec(-20, 5)), -0.3);
}
END_TEST

START_TEST(a_block_is_one_move_and_never_against_a_car_alongside)
{
    const double lane = lane_wanted(BARON, 150, vec(-20, 5));
    world.bodies[PLAYER].position.y -= 10;
    ck_assert_double_eq(think().lane, lane);
    stage(CAR_DRIFTER, BARON, 150, vec(-4, 5));
    ck_assert(!think().blocking);
}
END_TEST

START_TEST(a_chaser_takes_the_slipstream_and_then_the_inside)
{
    ck_assert_double_gt(lane_wanted(PIRATE, 120, vec(30, 5)), 0.4);
    ck_assert_double_gt(lane_wanted(VIXEN, 420, vec(12, 0)), 0.7);
    ck_assert_double_lt(lane_wanted(VIXEN, 420, vec(30, 0)), 0.2);
}
END_TEST

START_TEST(a_saved_boost_is_spent_on_a_pass)
{
    for (int gap = 10; gap <= 30; gap += 20) {
        stage(CAR_DRIFTER, PIRATE, 150, vec(gap, 0));
        world.cars[PIRATE].boost.charge = 0.95;
        think();
        ck_assert_int_eq(plan.boost, gap == 10);
    }
}
END_TEST

static double pace(enum car_kind kind, int rival, double distance, double player_ahead)
{
    stage(kind, rival, distance, vec(player_ahead, 0));
    think();
    return plan.corners;
}

START_TEST(a_rival_pushes_or_eases_off_by_a_bounded_fraction)
{
    const double level = pace(CAR_DRIFTER, BARON, 400, 5);
    ck_assert_double_eq(pace(CAR_DRIFTER, BARON, 400, 9), level);
    ck_assert_double_gt(pace(CAR_DRIFTER, BARON, 400, 100), level);
    ck_assert_double_lt(pace(CAR_DRIFTER, BARON, 400, -100), level);
    ck_assert_double_gt(pace(CAR_DRIFTER, BARON, 400, -100), 0.85 * level);
    ck_assert_double_eq(pace(CAR_DRIFTER, BARON, 400, -300), pace(CAR_DRIFTER, BARON, 400, -150));
    ck_assert_double_eq(pace(CAR_CLASSIC, BARON, 400, -100), pace(CAR_CLASSIC, BARON, 400, 100));
}
END_TEST

START_TEST(one_warms_up_and_another_fades)
{
    ck_assert_double_gt(pace(CAR_DRIFTER, YETI, 1100, 5), 1.05 * pace(CAR_DRIFTER, YETI, 100, 5));
    ck_assert_double_lt(pace(CAR_DRIFTER, COMET, 1100, 5), 0.95 * pace(CAR_DRIFTER, COMET, 100, 5));
}
END_TEST

/* The same stage with a second player, whose car is number 1. */
static struct preference with_two_players(int character, vec2 first, vec2 second)
{
    const int rival = character + 1;
    stage(CAR_DRIFTER, rival, 150, first);
    const double offset = world.bodies[rival].position.y;
    tracks_put_car(&world, 1, 150 + second.x, offset + second.y, 35);
    world.rules.players = 2;
    tactics = tactics_start(&world, rival);
    return think();
}

START_TEST(a_rival_blocks_and_chases_the_nearest_of_several_players)
{
    ck_assert_double_gt(with_two_players(BARON, vec(-25, -5), vec(-12, 5)).lane, 0.4);
    ck_assert_double_lt(with_two_players(BARON, vec(-12, -5), vec(-25, 5)).lane, -0.4);
    ck_assert_double_gt(with_two_players(PIRATE, vec(40, -5), vec(25, 5)).lane, 0.4);
    ck_assert_double_lt(with_two_players(PIRATE, vec(25, -5), vec(40, 5)).lane, -0.4);
}
END_TEST

START_TEST(no_player_is_blocked_while_another_is_alongside)
{
    ck_assert(with_two_players(BARON, vec(-20, 5), vec(15, 5)).blocking);
    ck_assert(!with_two_players(BARON, vec(-20, 5), vec(-3, 5)).blocking);
    ck_assert(!with_two_players(BARON, vec(-20, 5), vec(3, 5)).blocking);
}
END_TEST

START_TEST(a_mistake_is_slow_and_wide_of_the_pursuer_and_passes)
{
    for (int side = -1; side <= 1; side += 2) {
        stage(CAR_DRIFTER, ACE, 150, vec(-10, 4 * side));
        world.cars[ACE].boost.charge = 1;
        think();
        const double usual = plan.corners;
        ck_assert(plan.boost);
        for (int i = 0; i < 1000 && tactics.mistake_left <= 0; i++)
            think();
        ck_assert_double_eq(think().lane, -side);
        ck_assert(plan.corners < 0.75 * usual && !plan.boost);
        for (int i = 0; i < 4 * TICKS_PER_SECOND / PLAN_TICKS; i++)
            think();
        ck_assert_double_gt(plan.corners, 0.9 * usual);
    }
}
END_TEST

START_TEST(the_pace_follows_oil_thunder_boost_and_slipstream)
{
    stage(CAR_DRIFTER, BARON, 150, vec(5, 5));
    struct car *car = &world.cars[BARON];
    world.bodies[BARON].velocity = vec(20, 0);
    think();
    const struct lane_plan usual = plan;
    ck_assert_double_gt(usual.boost_top, 1.3 * usual.top);
    car->slipstream = 1;
    think();
    ck_assert_double_gt(plan.top, 1.05 * usual.top);
    car->boost.burning = true;
    think();
    ck_assert_double_gt(plan.top, 1.3 * usual.top);
    car->thunder_ticks = 1;
    think();
    ck_assert_double_gt(plan.least, car->model->top);
    car->boost = (struct boost){.charge = 1};
    car->oil_ticks = 1;
    think();
    ck_assert(plan.top == car->model->oiled_top && !plan.boost);
}
END_TEST

START_TEST(the_speed_that_a_boost_left_is_not_braked_away)
{
    stage(CAR_DRIFTER, BARON, 150, vec(5, 5));
    world.bodies[BARON].velocity = vec(55, 0);
    think();
    ck_assert_double_ge(plan.top, 55);
}
END_TEST

START_TEST(in_a_drift_race_a_rival_pushes_when_it_is_behind_on_points)
{
    stage(CAR_DRIFTER, BARON, 400, vec(-100, 0));
    world.rules.mode = MODE_DRIFT;
    think();
    const double level = plan.corners;
    world.drifts[PLAYER].chain = 5000;
    think();
    ck_assert_double_gt(plan.corners, level);
    world.drifts[BARON].score = 10000;
    think();
    ck_assert_double_lt(plan.corners, level);
}
END_TEST

START_TEST(every_field_has_a_rival_in_form_and_one_out_of_it)
{
    stage(CAR_DRIFTER, BARON, 150, vec(5, 5));
    double barons[2] = {0};
    for (uint64_t seed = 0; seed < 2; seed++) {
        world.rules.seed = seed;
        double least = 1, most = 1;
        for (int car = BARON; car <= ACE; car++) {
            least = real_min(least, tactics_start(&world, car).race_pace);
            most = real_max(most, tactics_start(&world, car).race_pace);
        }
        ck_assert(least < 0.95 && most > 1.05);
        ck_assert_double_eq(tactics_start(&world, PLAYER).race_pace, 1);
        barons[seed] = tactics_start(&world, BARON).race_pace;
    }
    ck_assert_double_ne(barons[0], barons[1]);
}
END_TEST

START_TEST(a_player_who_has_finished_is_not_blocked)
{
    stage(CAR_DRIFTER, BARON, 150, vec(-20, 5));
    ck_assert(think().blocking);
    world.progress[PLAYER].car_state = CAR_FINISHED;
    ck_assert(!think().blocking);
}
END_TEST

START_TEST(the_autopilot_and_a_rival_who_is_alone_have_no_habits_but_classic_rivals_differ)
{
    stage(CAR_DRIFTER, BARON, 150, vec(5, 5));
    ck_assert_double_eq(tactics_start(&world, PLAYER).personality->block, 0);
    world.rules.players = 0;
    ck_assert_double_gt(tactics_start(&world, 0).personality->block, 0);
    world.rules.cars = 1;
    ck_assert_double_eq(tactics_start(&world, 0).personality->block, 0);
    stage(CAR_CLASSIC, GRANNY, 150, vec(5, 5));
    ck_assert_double_lt(tactics.personality->straights,
                        tactics_start(&world, RHINO).personality->straights);
}
END_TEST

START_TEST(against_the_clock_a_rival_keeps_the_speed_that_finishes_in_time)
{
    stage(CAR_DRIFTER, BARON, 150, vec(5, 5));
    think();
    ck_assert_double_eq(plan.least, 0);
    world.rules.mode = MODE_DRIFT;
    world.tick = COUNTDOWN_TICKS + int_round((laps_time_limit(&world) - 30) * TICKS_PER_SECOND);
    think();
    ck_assert_double_gt(30 * plan.least, track.length - 150);
}
END_TEST

START_TEST(an_easy_rival_plans_to_brake_gently_but_knows_what_the_car_can_do)
{
    const struct car_model *model = &car_models[CAR_CLASSIC];
    lanes_free(&lanes);
    track_free(&track);
    track = rivals_straight_track("[surface s]\ntype = sand\npoint = 220 -14\npoint = 240 -14\n"
                                  "point = 240 14\npoint = 220 14\n");
    lanes_build(&lanes, &track, model, DIFFICULTY_EASY, false);
    const struct node *a = &lanes.lines[LINE_RACING][track_spot_at(&track, 190).gate];
    const struct node *b = a + 1;
    const double full = 2 * a->length * model->brake;
    ck_assert_double_eq_tol((a->speed * a->speed - b->speed * b->speed) / full, 0.5, 0.1);
    ck_assert_double_eq_tol((a->limit * a->limit - b->limit * b->limit) / full, 0.9, 0.1);
}
END_TEST

START_TEST(a_boost_burns_on_at_a_speed_that_would_not_be_worth_firing_it)
{
    static const struct {
        double speed;
        bool burning, burns;
    } cases[] = {{35, false, true}, {54.5, false, false}, {54.5, true, true}, {62, true, false}};
    struct track road = rivals_straight_track("");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct race *race =
            rivals_start_race(&road, (struct rules){.cars = 1, .models = {CAR_DRIFTER}});
        tracks_put_car(&race->world, 0, 100, 0, cases[i].speed);
        race->world.cars[0].boost = (struct boost){.charge = 1, .burning = cases[i].burning};
        rivals_run(race, THINK_S, EVENT_WALL_HIT);
        ck_assert_msg(race->world.cars[0].boost.burning == cases[i].burns, "case %d", i);
        race_free(race);
    }
    track_free(&road);
}
END_TEST

START_TEST(a_rival_has_habits_by_its_own_car_and_not_by_the_players)
{
    stage(CAR_CLASSIC, BARON, 150, vec(5, 5));
    world.rules.models[BARON] = CAR_MUSCLE;
    ck_assert_double_gt(tactics_start(&world, BARON).personality->block, 0);
    ck_assert_double_eq(tactics_start(&world, GRANNY).personality->block, 0);
}
END_TEST

START_TEST(drivers_pass_closer_on_a_narrow_road)
{
    stage(CAR_DRIFTER, BARON, 150, vec(5, 5));
    const double wide = think().clearance;
    track.gates[world.progress[BARON].gate].half_width = 6;
    ck_assert_double_lt(think().clearance, wide / 2);
}
END_TEST

START_TEST(the_one_to_beat_has_its_own_habits_and_the_best_pace_from_any_seed)
{
    stage(CAR_DRIFTER, BARON, 150, vec(5, 5));
    world.rules.field = (struct field){1, {RIVAL_SNAKE}, .has_top_rival = true};
    for (world.rules.seed = 0; world.rules.seed < RULES_MAX_CARS; world.rules.seed++) {
        const struct tactics top = tactics_start(&world, 1);
        ck_assert_double_lt(top.personality->block, 0);
        ck_assert_double_lt(top.race_pace, 1.07);
        for (int car = 2; car < world.rules.cars; car++)
            ck_assert_double_gt(top.race_pace, tactics_start(&world, car).race_pace + 0.05);
    }
}
END_TEST

START_TEST(pressure_builds_while_a_player_follows_and_is_spent_by_a_mistake)
{
    stage(CAR_DRIFTER, TURTLE, 150, vec(-10, 0));
    for (int i = 0; i < 4 / PLAN_S; i++)
        think();
    ck_assert_double_eq_tol(tactics.pressed, 4, 0.2);
    tracks_put_car(&world, PLAYER, 100, 0, 35);
    for (int i = 0; i < 3 / PLAN_S; i++)
        think();
    ck_assert_double_eq_tol(tactics.pressed, 1, 0.3);
    stage(CAR_DRIFTER, ACE, 150, vec(-10, 0));
    for (int i = 0; i < 1000 && tactics.mistake_left <= 0; i++)
        think();
    ck_assert_double_eq(tactics.pressed, 0);
}
END_TEST

START_TEST(a_rival_paces_itself_by_the_nearest_player_who_is_still_in_the_race)
{
    with_two_players(BARON, vec(-140, 0), vec(100, 0));
    ck_assert_double_gt(tactics.effort, 1);
    with_two_players(BARON, vec(-100, 0), vec(140, 0));
    ck_assert_double_lt(tactics.effort, 1);
    with_two_players(BARON, vec(140, 0), vec(-100, 0));
    ck_assert_double_lt(tactics.effort, 1);
    world.progress[1].car_state = CAR_OUT;
    think();
    ck_assert_double_lt(tactics.effort, 1);
    world.rules.mode = MODE_KNOCKOUT;
    think();
    ck_assert_double_gt(tactics.effort, 1);
}
END_TEST

START_TEST(a_rival_wants_less_speed_uphill_and_less_still_once_it_has_finished)
{
    stage(CAR_DRIFTER, BARON, 150, vec(5, 5));
    world.bodies[BARON].velocity = vec(15, 0);
    think();
    const struct lane_plan flat = plan;
    world.cars[BARON].slope = 0.2;
    think();
    ck_assert_double_lt(plan.top, 0.95 * flat.top);
    world.progress[BARON].car_state = CAR_FINISHED;
    think();
    ck_assert(plan.top < 0.7 * flat.top && plan.corners < 0.9 * flat.corners);
}
END_TEST

START_TEST(the_pace_wanders_a_little_every_few_seconds_and_more_for_an_erratic_rival)
{
    for (int rival = VIXEN; rival <= LUCKY; rival++) {
        stage(CAR_DRIFTER, rival, 150, vec(5, 5));
        think();
        double least = plan.corners, most = least;
        int changes = 0;
        for (int i = 0; i < 300 / THINK_S; i++) {
            const double before = plan.corners;
            tactics_set_pace(&tactics, &lanes.skill, &world, &plan);
            changes += plan.corners != before;
            least = real_min(least, plan.corners);
            most = real_max(most, plan.corners);
        }
        ck_assert(changes > 50 && changes < 70);
        ck_assert_double_eq_tol(most / least, rival == LUCKY ? 1.21 : 1.06, 0.02);
    }
}
END_TEST

START_TEST(a_block_is_made_anew_after_a_while_and_only_against_a_car_that_is_near)
{
    ck_assert_double_gt(lane_wanted(BARON, 150, vec(-20, 5)), 0.4);
    world.bodies[PLAYER].position.y -= 10;
    for (int i = 0; i < 2 / PLAN_S; i++)
        think();
    ck_assert_double_eq_tol(think().lane, -0.5, 0.15);
    stage(CAR_DRIFTER, BARON, 150, vec(-40, 5));
    ck_assert(!think().blocking);
    ck_assert_double_lt(lane_wanted(PIRATE, 120, vec(60, 5)), 0.2);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        the_one_to_beat_has_its_own_habits_and_the_best_pace_from_any_seed,
        a_player_on_its_tail_presses_a_rival_into_a_mistake, one_blocks_and_another_moves_over,
        a_block_is_one_move_and_never_against_a_car_alongside,
        a_chaser_takes_the_slipstream_and_then_the_inside, a_saved_boost_is_spent_on_a_pass,
        a_rival_pushes_or_eases_off_by_a_bounded_fraction, one_warms_up_and_another_fades,
        a_rival_blocks_and_chases_the_nearest_of_several_players,
        no_player_is_blocked_while_another_is_alongside,
        a_mistake_is_slow_and_wide_of_the_pursuer_and_passes,
        the_pace_follows_oil_thunder_boost_and_slipstream,
        the_speed_that_a_boost_left_is_not_braked_away,
        in_a_drift_race_a_rival_pushes_when_it_is_behind_on_points,
        every_field_has_a_rival_in_form_and_one_out_of_it, a_player_who_has_finished_is_not_blocked,
        the_autopilot_and_a_rival_who_is_alone_have_no_habits_but_classic_rivals_differ,
        against_the_clock_a_rival_keeps_the_speed_that_finishes_in_time,
        an_easy_rival_plans_to_brake_gently_but_knows_what_the_car_can_do,
        a_boost_burns_on_at_a_speed_that_would_not_be_worth_firing_it,
        a_rival_has_habits_by_its_own_car_and_not_by_the_players,
        drivers_pass_closer_on_a_narrow_road,
        pressure_builds_while_a_player_follows_and_is_spent_by_a_mistake,
        a_rival_paces_itself_by_the_nearest_player_who_is_still_in_the_race,
        a_rival_wants_less_speed_uphill_and_less_still_once_it_has_finished,
        the_pace_wanders_a_little_every_few_seconds_and_more_for_an_erratic_rival,
        a_block_is_made_anew_after_a_while_and_only_against_a_car_that_is_near);
}
