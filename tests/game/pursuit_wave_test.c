#include "game/pursuit_wave.h"
#include "support/pursuit_rig.h"
#include "support/suite.h"

static const struct command idle = {0};

/* Removes each hunter as it appears, and returns how many did. */
static int clear_wave(struct world *world)
{
    int hunters = 0;
    while (!rig_run_until(world, idle, EVENT_WAVE_CLEARED, TICK_S, NULL)) {
        for (int car = world->rules.players; car < world->car_count; car++) {
            if (world_has(world, car)) {
                wave_remove_hunter(world, car);
                hunters++;
            }
        }
    }
    return hunters;
}

static struct world *start_waves(int players)
{
    struct world *world = rig_quiet_world(players, "");
    world->pursuit.wait_ticks = 0;
    return world;
}

START_TEST(a_hunter_appears_where_it_was_announced_and_far_from_the_player)
{
    struct world *world = start_waves(1);
    struct event due;
    ck_assert(rig_run_until(world, idle, EVENT_HUNTER_DUE, 1, &due));
    ck_assert_double_eq(due.at.x, 180);
    rig_run_until(world, idle, EVENT_KINDS, (PURSUIT_WARNING_TICKS - 1) * TICK_S, NULL);
    ck_assert(!world_has(world, 1));
    rig_run_until(world, idle, EVENT_KINDS, TICK_S, NULL);
    ck_assert(world_has(world, 1));
    ck_assert_double_eq(vec_distance(world->bodies[1].position, due.at), 0);
}
END_TEST

START_TEST(an_empty_arena_is_not_kept_waiting)
{
    struct world *world = start_waves(1);
    ck_assert(rig_run_until(world, idle, EVENT_HUNTER_DUE, 1, NULL));
    ck_assert(rig_run_until(world, idle, EVENT_HUNTER_DUE, 1, NULL));
    ck_assert(!rig_run_until(world, idle, EVENT_HUNTER_DUE, 3, NULL));
}
END_TEST

START_TEST(waves_grow_and_two_players_face_more)
{
    struct world *world = start_waves(1);
    const int first = clear_wave(world);
    ck_assert_int_eq(world->pursuit.players[0].score, WAVE_POINTS);
    for (int wave = 2, last = first; wave <= 6; wave++) {
        const int hunters = clear_wave(world);
        ck_assert_int_eq(world->pursuit.wave, wave);
        ck_assert_int_gt(hunters, last);
        last = hunters;
    }
    ck_assert_int_gt(clear_wave(start_waves(2)), first);
}
END_TEST

START_TEST(a_wave_larger_than_the_world_holds_waits_for_room)
{
    struct world *world = start_waves(1);
    world->pursuit.wave = world->pursuit.cleared = 40;
    world->pursuit.players[0].shield_ticks = 1000 * TICKS_PER_SECOND;
    rig_run_until(world, idle, EVENT_KINDS, 70, NULL);
    ck_assert_int_eq(world->car_count, 1 + SOURCE_HUNTERS);
    const int left = world->pursuit.hunters_left;
    ck_assert_int_gt(left, SOURCE_HUNTERS);
    ck_assert_int_eq(clear_wave(world), left);
}
END_TEST

START_TEST(clearing_a_wave_gives_a_life_back_and_revives_a_partner)
{
    struct world *world = start_waves(2);
    world->pursuit.players[1].lives = 0;
    world->progress[1].car_state = CAR_OUT;
    clear_wave(world);
    ck_assert(pursuit_alive(world, 1));
    ck_assert_int_eq(world->pursuit.players[1].lives, 1);
    ck_assert_int_eq(world->pursuit.players[0].lives, PURSUIT_LIVES);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_hunter_appears_where_it_was_announced_and_far_from_the_player,
                     an_empty_arena_is_not_kept_waiting, waves_grow_and_two_players_face_more,
                     a_wave_larger_than_the_world_holds_waits_for_room,
                     clearing_a_wave_gives_a_life_back_and_revives_a_partner);
}
