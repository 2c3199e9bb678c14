#include "support/pursuit_rig.h"
#include "support/suite.h"

static const struct command idle = {0};
static const struct command gas = {.throttle = COMMAND_FULL_PEDAL};

/* Sends a new hunter at the first player from the north. */
static bool ram_hurts(struct world *world)
{
    world_put_car(world, 0, (struct pose){{20.0 + 8 * world->car_count, 70}, 0});
    rig_add_hunter(world, vec_add(world->bodies[0].position, vec(0, -8)), TRIG_PI / 2, 15);
    return rig_run_until(world, idle, EVENT_LIFE_LOST, 0.5, NULL);
}

static void wait_out_shield(struct world *world)
{
    rig_run_until(world, idle, EVENT_KINDS, PURSUIT_SHIELD_TICKS * TICK_S, NULL);
}

START_TEST(a_ram_takes_one_life_spins_the_hunter_and_raises_a_shield)
{
    struct world *world = rig_quiet_world(1, "");
    ck_assert(ram_hurts(world));
    ck_assert_int_gt(world->cars[1].spin_ticks, 0);
    ck_assert(!ram_hurts(world));
    ck_assert_int_eq(world->cars[0].car_hits, 2);
    ck_assert_int_eq(world->pursuit.players[0].lives, PURSUIT_LIVES - 1);
}
END_TEST

START_TEST(driving_into_a_hunters_side_is_harmless)
{
    struct world *world = rig_quiet_world(1, "");
    rig_add_hunter(world, vec(70, 70), TRIG_PI / 2, 0);
    ck_assert(rig_run_until(world, gas, EVENT_CAR_HIT, 3, NULL));
    ck_assert_int_eq(world->pursuit.players[0].lives, PURSUIT_LIVES);
}
END_TEST

START_TEST(the_game_ends_with_the_last_life_of_the_last_player)
{
    for (int players = 1; players <= PURSUIT_MAX_PLAYERS; players++) {
        struct world *world = rig_quiet_world(players, "");
        world->bodies[players - 1].position = vec(150, 20);
        for (int life = 0; life < PURSUIT_LIVES; life++) {
            wait_out_shield(world);
            ck_assert(pursuit_alive(world, 0) && ram_hurts(world));
        }
        ck_assert(!pursuit_alive(world, 0));
        ck_assert_double_eq(world->progress[0].lap_began, world_time(world));
        ck_assert_int_eq(world->over, players == 1);
        ck_assert(!rig_run_until(world, (struct command){.buttons = COMMAND_USE}, EVENT_SHOT_FIRED,
                                 1, NULL));
    }
}
END_TEST

START_TEST(a_stalemate_ends_at_the_time_limit)
{
    struct world *world = rig_quiet_world(1, "");
    world->tick += int_round((PURSUIT_LIMIT_S - 1) * TICKS_PER_SECOND);
    ck_assert_int_eq(rig_run_until(world, idle, EVENT_TIME_UP, 2, NULL), TICKS_PER_SECOND);
    ck_assert(world->over);
}
END_TEST

START_TEST(cars_keep_to_the_arenas_top_speed)
{
    struct world *world = rig_quiet_world(1, "");
    rig_run_until(world, gas, EVENT_KINDS, 4, NULL);
    ck_assert_double_eq_tol(world_speed(world, 0), PURSUIT_TOP_MPS, 1e-9);
}
END_TEST

START_TEST(a_rescue_turns_the_car_out_of_a_corner_once)
{
    const struct command rescue = {.buttons = COMMAND_RESCUE};
    struct world *world = rig_quiet_world(1, "");
    world_put_car(world, 0, (struct pose){{197, 137}, TRIG_PI / 4});
    ck_assert(rig_run_until(world, rescue, EVENT_RESCUE, TICK_S, NULL));
    ck_assert(!rig_run_until(world, rescue, EVENT_RESCUE, 0.5, NULL));
    ck_assert(!rig_run_until(world, gas, EVENT_WALL_HIT, 2, NULL));
    ck_assert_double_gt(vec_distance(world->bodies[0].position, vec(197, 137)), 20);
}
END_TEST

START_TEST(the_hash_covers_guns_and_announcements)
{
    struct world *world = rig_quiet_world(1, "");
    const uint64_t before = world_hash(world);
    world->pursuit.players[0].reload = 0.5;
    const uint64_t reloading = world_hash(world);
    world->pursuit.spawns[3].ticks = 1;
    ck_assert(before != reloading && reloading != world_hash(world));
}
END_TEST

/* Removes each hunter as it appears, and returns how many did. */
static int clear_wave(struct world *world)
{
    int hunters = 0;
    while (!rig_run_until(world, idle, EVENT_WAVE_CLEARED, TICK_S, NULL)) {
        for (int car = world->rules.players; car < world->car_count; car++) {
            if (world_has(world, car)) {
                pursuit_remove_hunter(world, car);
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
    ck_assert_int_eq(world->pursuit.players[0].score, PURSUIT_WAVE_POINTS);
    for (int wave = 2, last = first; wave <= 6; wave++) {
        const int hunters = clear_wave(world);
        ck_assert_int_eq(world->pursuit.wave, wave);
        ck_assert_int_gt(hunters, last);
        last = hunters;
    }
    ck_assert_int_gt(clear_wave(start_waves(2)), first);
}
END_TEST

START_TEST(a_wave_larger_than_the_world_holds_waits_for_free_cars)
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
    return SUITE_RUN(a_ram_takes_one_life_spins_the_hunter_and_raises_a_shield,
                     driving_into_a_hunters_side_is_harmless,
                     the_game_ends_with_the_last_life_of_the_last_player,
                     a_stalemate_ends_at_the_time_limit, cars_keep_to_the_arenas_top_speed,
                     a_rescue_turns_the_car_out_of_a_corner_once,
                     the_hash_covers_guns_and_announcements,
                     a_hunter_appears_where_it_was_announced_and_far_from_the_player,
                     an_empty_arena_is_not_kept_waiting, waves_grow_and_two_players_face_more,
                     a_wave_larger_than_the_world_holds_waits_for_free_cars,
                     clearing_a_wave_gives_a_life_back_and_revives_a_partner);
}
