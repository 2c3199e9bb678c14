#include "driftty/game/pursuit.h"
#include "support/pursuit_rig.h"
#include "support/suite.h"

static const struct command idle = {0};
static const struct command fire = {.buttons = COMMAND_USE};

static void shoot(struct world *world, struct command command)
{
    ck_assert(rig_run_until(world, command, EVENT_SHOT_FIRED, 1, NULL));
}

static int points_for_kill(struct world *world, double seconds)
{
    struct event event = {0};
    rig_run_until(world, idle, EVENT_HUNTER_DESTROYED, seconds, &event);
    return (int)event.value;
}

START_TEST(a_shot_bounces_three_times_at_full_speed_and_passes_through_its_owner)
{
    struct world *world = rig_quiet_world(1, "");
    shoot(world, fire);
    for (int i = 0; i < GUN_BOUNCES; i++) {
        ck_assert(rig_run_until(world, idle, EVENT_SHOT_BOUNCED, 3, NULL));
        ck_assert_double_eq_tol(world->bodies[WORLD_FIRST_SHOT].velocity.x,
                                i % 2 ? GUN_SHOT_MPS : -GUN_SHOT_MPS, 1e-6);
    }
    ck_assert(!rig_run_until(world, idle, EVENT_SHOT_BOUNCED, 3, NULL));
    ck_assert(!world_has(world, WORLD_FIRST_SHOT));
    ck_assert_double_eq(world->bodies[0].position.x, 50);
}
END_TEST

START_TEST(a_shot_bounces_off_a_mover)
{
    struct world *world =
        rig_quiet_world(1, "[mover m]\nfrom = 120 70\nto = 90 70\nradius = 4\nperiod = 14\n");
    shoot(world, fire);
    ck_assert(rig_run_until(world, idle, EVENT_SHOT_BOUNCED, 1, NULL));
    ck_assert_double_eq_tol(world->bodies[WORLD_FIRST_SHOT].velocity.x, -GUN_SHOT_MPS, 1e-6);
}
END_TEST

START_TEST(each_shot_destroys_one_hunter_and_quick_kills_chain)
{
    struct world *world = rig_quiet_world(1, "");
    for (int i = 0; i < 3; i++)
        rig_add_hunter(world, vec(80 + 10 * i, 70), 0, 0);
    for (int chain = 1; chain <= 2; chain++) {
        shoot(world, fire);
        ck_assert_int_eq(points_for_kill(world, 1), chain * GUN_KILL_POINTS);
    }
    ck_assert_int_eq(points_for_kill(world, 5), 0);
    shoot(world, fire);
    ck_assert_int_eq(points_for_kill(world, 1), GUN_KILL_POINTS);
    ck_assert_int_eq(world->pursuit.players[0].score, 4 * GUN_KILL_POINTS);
    ck_assert_int_eq(world->pursuit.players[0].shots, PURSUIT_MAGAZINE - 3);
}
END_TEST

START_TEST(a_drift_keeps_a_chain_alive)
{
    struct world *world = rig_quiet_world(1, "");
    rig_add_hunter(world, vec(80, 70), 0, 0);
    shoot(world, fire);
    ck_assert_int_gt(points_for_kill(world, 1), 0);
    const struct command doughnut = {.steer = COMMAND_FULL_STEER, .throttle = COMMAND_FULL_PEDAL};
    world->bodies[0].velocity = vec(25, 0);
    rig_run_until(world, doughnut, EVENT_KINDS, 6, NULL);
    ck_assert_int_eq(world->pursuit.players[0].shots, PURSUIT_MAGAZINE);
    ck_assert_int_eq(world->pursuit.players[0].chain, 1);
}
END_TEST

START_TEST(an_aimed_bank_shot_scores_double)
{
    struct world *world = rig_quiet_world(1, "");
    rig_add_hunter(world, vec(50, 20), 0, 0);
    shoot(world,
          (struct command){.buttons = COMMAND_USE | COMMAND_AIM, .aim = COMMAND_AIM_STEPS / 4});
    ck_assert_int_eq(points_for_kill(world, 3), 2 * GUN_KILL_POINTS);
}
END_TEST

static bool hits_off_the_nose(double degrees)
{
    struct world *world = rig_quiet_world(1, "");
    rig_add_hunter(world, vec_step(vec(50, 70), trig_direction(degrees * TRIG_DEGREE), 40), 0, 0);
    shoot(world, fire);
    return points_for_kill(world, 1) > 0;
}

START_TEST(a_shot_bends_a_little_toward_a_hunter)
{
    ck_assert(hits_off_the_nose(15));
    ck_assert(hits_off_the_nose(-15));
    ck_assert(!hits_off_the_nose(25));
}
END_TEST

START_TEST(drifting_reloads_and_only_an_empty_gun_fills_by_itself)
{
    struct world *world = rig_quiet_world(1, "");
    struct pursuit_player *pursuit_player = &world->pursuit.players[0];
    pursuit_player->shots = 0;
    ck_assert(!rig_run_until(world, fire, EVENT_SHOT_FIRED, 2, NULL));
    ck_assert(!rig_run_until(world, idle, EVENT_SHOT_FIRED, 10, NULL));
    ck_assert_int_eq(pursuit_player->shots, 1);

    world->bodies[0].velocity = vec(25, 0);
    const struct command circle = {.steer = COMMAND_FULL_STEER, .throttle = COMMAND_FULL_PEDAL};
    ck_assert(rig_run_until(world, circle, EVENT_RELOADED, 1, NULL));
    ck_assert_int_eq(pursuit_player->shots, 2);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_shot_bounces_three_times_at_full_speed_and_passes_through_its_owner,
                     a_shot_bounces_off_a_mover,
                     each_shot_destroys_one_hunter_and_quick_kills_chain,
                     a_drift_keeps_a_chain_alive, an_aimed_bank_shot_scores_double,
                     a_shot_bends_a_little_toward_a_hunter,
                     drifting_reloads_and_only_an_empty_gun_fills_by_itself);
}
