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

START_TEST(a_rival_pushes_or_eases_off_by_a_bounded_share)
{
    const double level = pace(CAR_DRIFTER, BARON, 400, 5);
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

int main(void)
{
    return SUITE_RUN(
        a_player_on_its_tail_presses_a_rival_into_a_mistake, one_blocks_and_another_moves_over,
        a_block_is_one_move_and_never_against_a_car_alongside,
        a_chaser_takes_the_slipstream_and_then_the_inside, a_saved_boost_is_spent_on_a_pass,
        a_rival_pushes_or_eases_off_by_a_bounded_share, one_warms_up_and_another_fades,
        a_rival_blocks_and_chases_the_nearest_of_several_players,
        no_player_is_blocked_while_another_is_alongside);
}
