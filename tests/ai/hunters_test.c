#include "driftty/ai/hunters.h"
#include "driftty/base/buffer.h"
#include "driftty/store/catalog.h"
#include "support/model_contest.h"
#include "support/pursuit_rig.h"
#include "support/suite.h"

#define FACE_TO_FACE RIG_EMPTY_ARENA "player = 20 70\nhunter = 180 70\n"
/* A wall across the arena, but for a gap from y = 20 to `end`. */
#define WALL_WITH_GAP(end) \
    "[wall a]\npoint = 100 0\npoint = 100 20\n[wall b]\npoint = 100 " end "\npoint = 100 140\n"

/* When the last hunter reached the parked player; infinite if one never did. Frees the track. */
static double last_arrival(struct track *track)
{
    ck_assert_int_gt(track->source.hunter_count, 0);
    struct race *race = race_new(track, &(struct race_plan){.rules.parked = true});
    while (!race->world.over)
        race_step(race, NULL);
    ck_assert_double_eq(vec_distance(race->world.bodies[0].position, track->source.player.at), 0);
    double last = 0;
    for (int i = 0; i < track->source.hunter_count; i++) {
        const double reached = race->world.pursuit.reached[i];
        last = real_max(last, reached > 0 ? reached : INFINITY);
    }
    race_free(race);
    track_free(track);
    return last;
}

static double last_arrival_in(const char *text)
{
    struct track track;
    rig_arena(&track, text);
    return last_arrival(&track);
}

START_TEST(a_hunter_leaves_one_u_trap_and_enters_another)
{
    ck_assert_double_lt(
        last_arrival_in(
            RIG_EMPTY_ARENA
            "player = 70 70\nhunter = 130 70\n"
            "[wall a]\npoint = 30 60\npoint = 80 60\npoint = 80 80\npoint = 30 80\n"
            "[wall b]\npoint = 170 60\npoint = 120 60\npoint = 120 80\npoint = 170 80\n"),
        25);
}
END_TEST

START_TEST(a_hunter_threads_switchbacks)
{
    struct buffer text = {0};
    buffer_add_text(&text, FACE_TO_FACE);
    for (int i = 0; i < 6; i++)
        buffer_printf(&text, "[wall w%d]\npoint = %d %d\npoint = %d %d\n", i, 80 + 7 * i, i % 2 * 7,
                      80 + 7 * i, 133 + i % 2 * 7);
    ck_assert_double_lt(last_arrival_in(buffer_text(&text)), 65);
    buffer_free(&text);
}
END_TEST

START_TEST(a_crowd_squeezes_through_a_gap_barely_wider_than_a_car)
{
    ck_assert_double_lt(last_arrival_in(FACE_TO_FACE
                                        "hunter = 180 60\nhunter = 180 80\n"
                                        "hunter = 170 70\nhunter = 190 20\n" WALL_WITH_GAP("24.4")),
                        30);
}
END_TEST

START_TEST(a_hunter_goes_the_long_way_round_a_slit)
{
    ck_assert_double_lt(last_arrival_in(FACE_TO_FACE "[wall a]\npoint = 100 0\npoint = 100 68\n"
                                                     "[wall b]\npoint = 100 72\npoint = 100 125\n"),
                        15);
}
END_TEST

START_TEST(a_hunter_gets_past_movers_that_sweep_stand_and_plug_a_gap)
{
    static const char *const arenas[] = {
        FACE_TO_FACE "[mover m]\nfrom = 60 70\nto = 140 70\nradius = 8\nperiod = 9\n",
        FACE_TO_FACE "[mover m]\nfrom = 100 70\nto = 100 71\nradius = 20\nperiod = 9\n",
        FACE_TO_FACE WALL_WITH_GAP(
            "30") "[mover m]\nfrom = 100 25\nto = 100 55\nradius = 5\nperiod = 8\n",
    };
    for (int i = 0; i < COUNT_OF(arenas); i++)
        ck_assert_double_lt(last_arrival_in(arenas[i]), 25);
}
END_TEST

START_TEST(a_hunter_that_is_walled_in_never_arrives)
{
    ck_assert(last_arrival_in(FACE_TO_FACE WALL_WITH_GAP("24")) == INFINITY);
}
END_TEST

START_TEST(every_hunter_arrives_in_generated_and_shipped_arenas)
{
    static const char *const names[] = {"pinball", "furnace", "floe"};
    struct track track;
    for (int i = 0; i < COUNT_OF(names); i++) {
        struct error error;
        ck_assert_msg(catalog_load_shipped(names[i], &track, &error), "%s", error.text);
        ck_assert_double_lt(last_arrival(&track), 25);
    }
    for (uint64_t seed = 0; seed < 12; seed++) {
        rig_generated_arena(&track, seed);
        ck_assert_double_lt(last_arrival(&track), 25);
    }
}
END_TEST

enum { GAMES = 6 };
enum style { AUTOPILOT, IDLE };

/* Plays until three waves are cleared or the game is lost. The world's track is gone afterwards. */
static struct world play(uint64_t seed, int players, enum style style)
{
    struct track track;
    rig_generated_arena(&track, seed);
    struct race *race =
        race_new(&track, &(struct race_plan){.rules = {.players = players, .seed = seed},
                                             .difficulty = DIFFICULTY_NORMAL});
    while (!race->world.over && race->world.pursuit.cleared < 3)
        race_step(race, style == AUTOPILOT ? NULL : &(struct command){0});
    const struct world world = race->world;
    race_free(race);
    track_free(&track);
    return world;
}

START_TEST(two_autopilots_share_the_work_of_three_waves)
{
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        const struct world world = play(seed, 2, AUTOPILOT);
        const struct pursuit_player *players = world.pursuit.players;
        ck_assert_int_eq(world.pursuit.cleared, 3);
        ck_assert(players[0].kills > 0 && players[1].kills > 0);
        ck_assert_int_eq(world.progress[1].place, players[1].score > players[0].score ? 1 : 2);
    }
}
END_TEST

START_TEST(a_player_who_does_nothing_loses_the_first_wave)
{
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        const struct world world = play(seed, 1, IDLE);
        ck_assert(world.over && world.pursuit.wave == 1);
        ck_assert_double_lt(world_time(&world), 45);
    }
}
END_TEST

/* With these seeds the model ends up circling, with one hunter behind it on the same circle. */
START_TEST(a_player_who_drives_in_circles_is_not_chased_for_ever)
{
    static const uint64_t seeds[] = {6, 12, 16};
    const struct contest *furnace = contests;
    while (strcmp(furnace->track, "furnace") != 0)
        furnace++;
    for (int i = 0; i < COUNT_OF(seeds); i++) {
        struct race_session session = {0};
        model_contest_run(CONTEST_SKILLED, furnace, seeds[i], &session);
        ck_assert_double_lt(world_time(&session.race->world), 240);
        race_session_free(&session);
    }
}
END_TEST

/* A scene in the empty arena: the player stands at 50 70, and one hunter comes from the east. */
enum { PLAYER, HUNTER };

static struct world *world;
static struct hunters *hunters;

static void stage(const char *sections, enum difficulty difficulty, vec2 hunter)
{
    hunters_free(hunters);
    world = rig_quiet_world(1, sections);
    world->pursuit.wave = 1;
    hunters = hunters_new(world, difficulty);
    rig_add_hunter(world, hunter, TRIG_PI, 0);
}

/* Lets the computer drive that one car, and returns its last command. */
static struct command drive(int car, double seconds)
{
    struct command commands[WORLD_CARS] = {{0}};
    for (int step = int_round(seconds * TICKS_PER_SECOND); step > 0; step--) {
        struct events events;
        commands[car] = hunters_drive(hunters, world, car);
        world_step(world, commands, &events);
    }
    return commands[car];
}

/* The last of the commands for that car while it plans once, in a world that stands still. */
static struct command plan_once(int car)
{
    struct command command = {0};
    for (int step = 0; step < PATH_PLAN_TICKS + PATH_THINK_TICKS; step++, world->tick++)
        command = hunters_drive(hunters, world, car);
    return command;
}

/* The speed that the hunter settles at, while it is held that far from the player. */
static double speed_at(double distance, double seconds)
{
    for (int step = int_round(seconds * TICKS_PER_SECOND); step > 0; step--) {
        world->bodies[HUNTER].position = vec(50 + distance, 70);
        drive(HUNTER, TICK_S);
    }
    return world_speed(world, HUNTER);
}

START_TEST(a_hunter_is_faster_at_a_higher_level_in_a_later_wave_with_age_and_out_of_view)
{
    stage("", DIFFICULTY_NORMAL, vec(90, 70));
    const double novice = speed_at(40, 4);
    ck_assert_double_eq_tol(speed_at(40, 6), novice, 1);
    ck_assert_double_eq_tol(speed_at(40, 15), (novice + PURSUIT_TOP_MPS) / 2, 2);
    stage("", DIFFICULTY_NORMAL, vec(90, 70));
    ck_assert_double_gt(speed_at(100, 4), novice + 10);
    ck_assert_double_eq_tol(speed_at(40, 3), novice, 2);
    world->pursuit.wave = 6;
    ck_assert_double_gt(speed_at(40, 3), novice + 5);
    stage("", DIFFICULTY_EXPERT, vec(90, 70));
    ck_assert_double_gt(speed_at(40, 4), novice + 5);
}
END_TEST

START_TEST(a_hunter_that_comes_back_is_a_novice_again)
{
    stage("", DIFFICULTY_NORMAL, vec(90, 70));
    const double veteran = speed_at(40, 30);
    pursuit_remove_hunter(world, HUNTER);
    ck_assert_int_eq(drive(HUNTER, 0.1).throttle, 0);
    pursuit_spawn_hunter(world, 0, vec(90, 70));
    ck_assert_double_lt(speed_at(40, 4), veteran - 5);
}
END_TEST

START_TEST(a_hunter_near_a_shielded_player_hangs_back)
{
    stage("", DIFFICULTY_NORMAL, vec(90, 70));
    world->pursuit.players[PLAYER].shield_ticks = 6 * TICKS_PER_SECOND;
    ck_assert_double_gt(speed_at(45, 3), 10);
    ck_assert_double_lt(speed_at(20, 2), 6);
    ck_assert_double_gt(speed_at(20, 3), 10);
}
END_TEST

START_TEST(a_skilled_hunter_heads_off_a_moving_player_but_not_through_a_wall)
{
    for (int wall = 0; wall <= 1; wall++) {
        stage(wall ? "[wall w]\npoint = 40 75\npoint = 55 75\n" : "", DIFFICULTY_EXPERT,
              vec(120, 70));
        world->bodies[PLAYER].velocity = vec(0, 25);
        plan_once(HUNTER);
        ck_assert_int_eq(hunters->path_drivers[HUNTER].goal.y > 75, !wall);
        ck_assert_double_ge(hunters->path_drivers[HUNTER].goal.y, 70);
    }
}
END_TEST

START_TEST(a_hunter_steers_round_a_mover_without_slowing)
{
    for (int side = -1; side <= 1; side += 2) {
        stage("[mover m]\nfrom = 110 50\nto = 110 90\nradius = 4\nperiod = 600\n",
              DIFFICULTY_NORMAL, vec(170, 70 + 2 * side));
        world->tick = 150 * TICKS_PER_SECOND;
        for (int step = 0; step < 8 * TICKS_PER_SECOND && world->bodies[HUNTER].position.x > 95;
             step++) {
            drive(HUNTER, TICK_S);
            const vec2 gap =
                vec_sub(world->bodies[HUNTER].position, world->bodies[WORLD_FIRST_MOVER].position);
            ck_require(gap.x > 20 || world_speed(world, HUNTER) > 12, "slowed to %g m/s",
                       world_speed(world, HUNTER));
            ck_require(fabs(gap.x) > 1 || gap.y * side > 0, "took the far side");
        }
        ck_assert_double_le(world->bodies[HUNTER].position.x, 95);
    }
}
END_TEST

START_TEST(a_hunter_that_is_held_fast_backs_out_and_then_tries_again)
{
    stage("", DIFFICULTY_NORMAL, vec(90, 70));
    int backing = 0;
    for (int step = 0; step < 3 * TICKS_PER_SECOND; step++) {
        world->bodies[HUNTER].velocity = vec(0, 0);
        backing += drive(HUNTER, TICK_S).brake > 0;
    }
    ck_assert_int_gt(backing, TICKS_PER_SECOND / 2);
    ck_assert_int_lt(backing, 2 * TICKS_PER_SECOND);
}
END_TEST

START_TEST(a_hunter_stops_while_it_spins_and_when_nobody_is_left)
{
    stage("", DIFFICULTY_NORMAL, vec(150, 70));
    ck_assert(drive(HUNTER, 0.5).throttle);
    world->cars[HUNTER].spin_ticks = TICKS_PER_SECOND / 5;
    ck_assert(!drive(HUNTER, 0.1).throttle);
    ck_assert(drive(HUNTER, 0.5).throttle);
    world->pursuit.players[PLAYER].lives = 0;
    world->progress[PLAYER].car_state = CAR_OUT;
    ck_assert(!drive(HUNTER, 0.1).throttle);
    ck_assert_int_eq(hunters->path_drivers[HUNTER].path.count, 0);
}
END_TEST

START_TEST(the_autopilot_attacks_from_close_by_and_flees_when_it_cannot)
{
    static const struct {
        vec2 hunter;
        int shots;
        bool attacks, fires;
    } cases[] = {
        {{80, 70}, 6, true, true},   {{105, 70}, 6, true, false}, {{65, 70}, 6, true, true},
        {{80, 70}, 0, false, false}, {{38, 70}, 6, false, false}, {{20, 70}, 6, true, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        stage("", DIFFICULTY_NORMAL, cases[i].hunter);
        world->pursuit.players[PLAYER].shots = cases[i].shots;
        const struct command command = plan_once(PLAYER);
        const double gap = vec_distance(hunters->path_drivers[PLAYER].goal, cases[i].hunter);
        ck_assert_msg(cases[i].attacks ? gap == 0 : gap > 30, "case %d: %g m", i, gap);
        ck_assert_msg(!cases[i].shots || (command.buttons == COMMAND_USE) == cases[i].fires,
                      "case %d", i);
    }
}
END_TEST

START_TEST(a_hunter_brakes_well_before_a_hairpin)
{
    stage("[wall w]\npoint = 70 0\npoint = 70 125\n", DIFFICULTY_EXPERT, vec(74, 5));
    world->pursuit.wave = 10;
    world->bodies[PLAYER].position = vec(65, 10);
    car_face(&world->cars[HUNTER], TRIG_PI / 2);
    double fastest = 0;
    while (world->bodies[HUNTER].position.y < 105 && world_time(world) < 10) {
        drive(HUNTER, TICK_S);
        fastest = real_max(fastest, world_speed(world, HUNTER));
    }
    ck_assert_double_gt(fastest, 28);
    ck_assert_double_lt(world_speed(world, HUNTER), fastest - 5);
}
END_TEST

START_TEST(with_nobody_to_shoot_the_autopilot_swerves_only_to_reload)
{
    for (int shots = 0; shots <= PURSUIT_MAGAZINE; shots += PURSUIT_MAGAZINE) {
        stage("", DIFFICULTY_NORMAL, vec(190, 130));
        pursuit_remove_hunter(world, HUNTER);
        world->pursuit.players[PLAYER].shots = shots;
        hunters->path_drivers[PLAYER].goal = world->bodies[PLAYER].position;
        plan_once(PLAYER);
        const vec2 way =
            vec_sub(hunters->path_drivers[PLAYER].goal, world->bodies[PLAYER].position);
        ck_assert_int_eq(fabs(trig_angle(way)) > 30 * TRIG_DEGREE, shots == 0);
    }
}
END_TEST

START_TEST(a_hunter_that_slides_sideways_slows_until_it_faces_its_way)
{
    for (int sideways = 0; sideways <= 1; sideways++) {
        stage("", DIFFICULTY_NORMAL, vec(150, 70));
        world->bodies[HUNTER].velocity = vec(-25, 0);
        car_face(&world->cars[HUNTER], sideways ? TRIG_PI / 2 : TRIG_PI);
        ck_assert_int_eq(plan_once(HUNTER).brake > 0, sideways);
    }
}
END_TEST

START_TEST(the_autopilot_flees_to_open_ground_from_beside_a_wall)
{
    stage("", DIFFICULTY_NORMAL, vec(190, 130));
    world->pursuit.players[PLAYER].shots = 0;
    world->bodies[PLAYER].position = vec(50, 5);
    plan_once(PLAYER);
    ck_assert_double_gt(vec_distance(hunters->path_drivers[PLAYER].goal, vec(50, 5)), 30);
}
END_TEST

START_TEST(the_autopilot_attacks_the_nearest_hunter_that_is_still_there)
{
    stage("", DIFFICULTY_NORMAL, vec(80, 70));
    rig_add_hunter(world, vec(100, 90), TRIG_PI, 0);
    for (int gone = 0; gone <= 1; gone++) {
        plan_once(PLAYER);
        ck_assert_double_eq(hunters->path_drivers[PLAYER].goal.x, gone ? 100 : 80);
        pursuit_remove_hunter(world, HUNTER);
    }
}
END_TEST

START_TEST(an_old_hunter_that_is_close_stops_for_part_of_the_time)
{
    for (int i = 0; i < 3; i++) {
        stage("", DIFFICULTY_NORMAL, vec(90, 70));
        hunters->path_drivers[HUNTER].age = i == 0 ? 20 : 45;
        int stopped = 0;
        for (int step = 0; step < 70; step++) {
            world->bodies[HUNTER].position = vec(i == 1 ? 70 : 62, 70);
            world->bodies[HUNTER].velocity = vec(-10, 0);
            world->tick = COUNTDOWN_TICKS + step * PATH_PLAN_TICKS;
            stopped += plan_once(HUNTER).brake > 0;
        }
        ck_assert_int_eq(stopped / 5, i == 2 ? 6 : 0);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_hunter_leaves_one_u_trap_and_enters_another, a_hunter_threads_switchbacks,
                     a_crowd_squeezes_through_a_gap_barely_wider_than_a_car,
                     a_hunter_goes_the_long_way_round_a_slit,
                     a_hunter_gets_past_movers_that_sweep_stand_and_plug_a_gap,
                     a_hunter_that_is_walled_in_never_arrives,
                     every_hunter_arrives_in_generated_and_shipped_arenas,
                     two_autopilots_share_the_work_of_three_waves,
                     a_player_who_does_nothing_loses_the_first_wave,
                     a_player_who_drives_in_circles_is_not_chased_for_ever,
                     a_hunter_is_faster_at_a_higher_level_in_a_later_wave_with_age_and_out_of_view,
                     a_hunter_that_comes_back_is_a_novice_again,
                     a_hunter_near_a_shielded_player_hangs_back,
                     a_skilled_hunter_heads_off_a_moving_player_but_not_through_a_wall,
                     a_hunter_steers_round_a_mover_without_slowing,
                     a_hunter_that_is_held_fast_backs_out_and_then_tries_again,
                     a_hunter_stops_while_it_spins_and_when_nobody_is_left,
                     the_autopilot_attacks_from_close_by_and_flees_when_it_cannot,
                     a_hunter_brakes_well_before_a_hairpin,
                     with_nobody_to_shoot_the_autopilot_swerves_only_to_reload,
                     a_hunter_that_slides_sideways_slows_until_it_faces_its_way,
                     the_autopilot_flees_to_open_ground_from_beside_a_wall,
                     the_autopilot_attacks_the_nearest_hunter_that_is_still_there,
                     an_old_hunter_that_is_close_stops_for_part_of_the_time);
}
