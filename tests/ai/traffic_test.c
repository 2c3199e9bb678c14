#include "ai/traffic.h"

#include "driftty/store/track_file.h"
#include "support/rivals.h"
#include "support/suite.h"

enum { PLAYER, RIVAL };

static struct track track;
static struct race *race;

static void start_race_on(const char *sections, struct rules rules)
{
    track = rivals_straight_track(sections);
    race = rivals_start_race(&track, rules);
    tracks_put_car(&race->world, rules.players, 10, 0, 35);
}

static void strike(void)
{
    race_free(race);
    track_free(&track);
}

START_TEST(a_parked_player_is_passed_at_speed_without_a_touch)
{
    for (int offset = -4; offset <= 4; offset += 2) {
        start_race_on("", (struct rules){.cars = 2, .players = 1});
        tracks_put_car(&race->world, PLAYER, 120, offset, 0);
        rivals_run(race, 5, EVENT_CAR_HIT);
        ck_assert_double_eq(world_speed(&race->world, PLAYER), 0);
        ck_assert_double_gt(race->world.progress[RIVAL].distance, 180);
        strike();
    }
}
END_TEST

START_TEST(a_slower_player_is_overtaken_through_the_corners)
{
    for (uint64_t seed = 1; seed <= 5; seed++) {
        track = tracks_default(seed);
        race = rivals_start_race(&track, (struct rules){.cars = 2, .players = 1, .seed = seed});
        tracks_put_car(&race->world, PLAYER, 90, 0, 15);
        for (int step = 0; step < 15 * TICKS_PER_SECOND; step++) {
            const struct command command = tracks_follow_road(&race->world, PLAYER, 15);
            race_step(race, &command);
        }
        ck_assert_int_eq(race->world.progress[RIVAL].place, 1);
        ck_assert_int_eq(race->world.cars[RIVAL].car_hits, 0);
        strike();
    }
}
END_TEST

START_TEST(a_player_who_blocks_the_only_gap_is_nudged_not_rammed)
{
    start_race_on("[wall a]\npoint = 100 -14\npoint = 140 -3.5\npoint = 160 -3.5\n"
                  "[wall b]\npoint = 100 14\npoint = 140 3.5\npoint = 160 3.5\n",
                  (struct rules){.cars = 2, .players = 1});
    tracks_put_car(&race->world, PLAYER, 150, 0, 0);
    while (world_speed(&race->world, PLAYER) == 0 && world_time(&race->world) < 20)
        rivals_run(race, TICK_S, EVENT_CAR_HIT);
    ck_assert_double_lt(world_speed(&race->world, PLAYER), 4);
    rivals_run(race, 20, EVENT_CAR_HIT);
    ck_assert_double_gt(race->world.progress[RIVAL].distance, 200);
    strike();
}
END_TEST

START_TEST(a_queue_that_reaches_round_the_lap_keeps_moving)
{
    static const char smallest[] = "[tiles]\nsize = 15\nrow = \"/>\\\"\nrow = \"\\-/\"\n";
    ck_assert(track_file_load_bytes("smallest", smallest, sizeof smallest - 1, &track, NULL, NULL));
    for (int level = 0; level < DIFFICULTIES; level++) {
        const struct rules rules = {.laps = 3, .cars = RULES_MAX_CARS, .players = 1};
        race = race_new(&track, &(struct race_plan){rules, .difficulty = (enum difficulty)level});
        ck_assert_int_ge(rivals_run(race, 45, EVENT_FINISH), RULES_MAX_CARS - 1);
        race_free(race);
    }
    track_free(&track);
}
END_TEST

START_TEST(a_rival_waits_for_a_mover_that_shuts_the_road_and_then_races_on)
{
    for (int phase = 0; phase < 8; phase++) {
        start_race_on(
            "[wall a]\npoint = 100 -14\npoint = 140 -4.5\n[wall b]\npoint = 100 14\npoint = 140 "
            "4.5\n"
            "[mover door]\nfrom = 150 0\nto = 150 12\nradius = 4\nperiod = 12\n",
            (struct rules){.cars = 1});
        race->world.tick += phase * 3 * TICKS_PER_SECOND / 2;
        ck_assert_msg(rivals_run(race, 17, EVENT_WALL_HIT) == 0, "phase %d", phase);
        ck_assert_double_gt(race->world.progress[0].distance, 300);
        strike();
    }
}
END_TEST

START_TEST(oil_is_dodged)
{
    for (int offset = -3; offset <= 3; offset++) {
        start_race_on("", (struct rules){.cars = 1, .items = true});
        race->world.puddles[0] = (struct puddle){true, vec(70, offset), NO_CAR, 0};
        ck_assert_int_eq(rivals_run(race, 3, EVENT_OILED), 0);
        ck_assert_double_gt(race->world.progress[0].distance, 100);
        strike();
    }
}
END_TEST

START_TEST(a_box_is_worth_a_detour)
{
    start_race_on("[items]\nbox = 150 7\n", (struct rules){.cars = 1, .items = true});
    ck_assert_int_eq(rivals_run(race, 5, EVENT_PICK_UP), 1);
    strike();
}
END_TEST

START_TEST(a_mover_is_missed_wherever_it_is_in_its_run)
{
    for (int phase = 0; phase < 16; phase++) {
        start_race_on("[mover gate]\nfrom = 150 -9\nto = 150 9\nradius = 4\nperiod = 4\n",
                      (struct rules){.cars = 1});
        tracks_put_car(&race->world, 0, 60 - 9 * phase, 0, 35);
        ck_assert_msg(rivals_run(race, 10, EVENT_WALL_HIT) == 0, "phase %d", phase);
        ck_assert_double_gt(race->world.progress[0].distance, 200);
        strike();
    }
}
END_TEST

START_TEST(a_car_on_another_lap_is_passed_like_any_other)
{
    for (int laps = -2; laps <= 2; laps++) {
        start_race_on("", (struct rules){.cars = 2, .players = 1});
        const double start = 3 * track.length;
        tracks_put_car(&race->world, RIVAL, start + 10, 0, 35);
        tracks_put_car(&race->world, PLAYER, start + laps * track.length + 120, 0, 0);
        rivals_run(race, 5, EVENT_CAR_HIT);
        ck_assert_msg(world_speed(&race->world, PLAYER) == 0, "%d laps ahead", laps);
        ck_assert_double_gt(race->world.progress[RIVAL].distance, start + 180);
        strike();
    }
}
END_TEST

/* One decision of a rival who is on the racing line at 30 m/s, with one other car about. */
static struct world world;
static struct lanes lanes[2];

/* The other car is that far ahead of the rival and to its right, and has its throttle down. */
static void stage(const char *sections, vec2 other, double speed)
{
    lanes_free(&lanes[0]);
    track_free(&track);
    track = rivals_straight_track(sections);
    tracks_start_world(&world, &track,
                       (struct rules){.laps = 1, .cars = 2, .players = 1, .items = true});
    lanes_build(&lanes[0], &track, world.cars[0].model, DIFFICULTY_NORMAL, false);
    lanes[1] = lanes[0];
    const vec2 line = lanes[0].lines[LINE_RACING][track_spot_at(&track, 120).gate].at;
    tracks_put_car(&world, RIVAL, line.x, line.y, 30);
    tracks_put_car(&world, PLAYER, line.x + other.x, line.y + other.y, speed);
    world.cars[PLAYER].command.throttle = speed > 0 ? COMMAND_FULL_PEDAL : 0;
}

/* `announced` is the other car's plan, or null. */
static struct lane_plan decide(struct preference preference, const struct lane_plan *announced)
{
    struct traffic traffic;
    traffic_init(&traffic, &track, lanes);
    if (announced)
        traffic_announce(&traffic, &world, PLAYER, announced);
    struct lane_plan plan = {.corners = 1, .top = 30, .cap = 30};
    traffic_plan(&traffic, &world, RIVAL, preference, &plan);
    traffic_free(&traffic);
    return plan;
}

static bool is_straight_on(struct lane_plan plan)
{
    return plan.goal == 0 && plan.cap > 30;
}

static bool keeps_on(void)
{
    return is_straight_on(decide((struct preference){.clearance = 1}, NULL));
}

/* How far to one side a parked car must be for the rival to ignore it. */
static double gap_wanted(int players, double clearance)
{
    stage("", vec(20, 3), 0);
    world.rules.players = players;
    while (!is_straight_on(decide((struct preference){.clearance = clearance}, NULL)))
        world.bodies[PLAYER].position.y += 0.1;
    return world.bodies[PLAYER].position.y - world.bodies[RIVAL].position.y;
}

START_TEST(a_careful_driver_leaves_a_wider_gap_and_all_do_for_a_player)
{
    ck_assert_double_gt(gap_wanted(0, 2), gap_wanted(0, 1) + 0.5);
    ck_assert_double_gt(gap_wanted(1, 1), gap_wanted(0, 1) + 0.3);
}
END_TEST

START_TEST(the_car_ahead_is_followed_until_it_brakes_or_spins_or_says_that_it_will_stop)
{
    stage("", vec(10, 0), 30);
    ck_assert(keeps_on());
    ck_assert(!is_straight_on(decide((struct preference){0}, &(struct lane_plan){0})));
    world.cars[PLAYER].spin_ticks = TICKS_PER_SECOND;
    ck_assert(!keeps_on());
    world.cars[PLAYER].spin_ticks = 0;
    world.cars[PLAYER].command = (struct command){.brake = COMMAND_FULL_PEDAL};
    ck_assert(!keeps_on());
}
END_TEST

START_TEST(a_finished_car_is_no_obstacle_and_heeds_none)
{
    for (int finished = PLAYER; finished <= RIVAL; finished++) {
        stage("", vec(20, 0), 0);
        ck_assert(!keeps_on());
        world.progress[finished].car_state = CAR_FINISHED;
        ck_assert(keeps_on());
    }
}
END_TEST

START_TEST(a_rival_holds_its_line_before_a_faster_car_and_cuts_it_off_only_to_block)
{
    stage("", vec(-12, 0), 40);
    ck_assert(keeps_on());
    stage("", vec(-9, 6), 36);
    ck_assert_double_lt(decide((struct preference){.lane = 0.75}, NULL).goal, 0.75);
    const struct preference block = {.lane = 0.75, .blocking = true};
    ck_assert_double_eq(decide(block, NULL).goal, 0.75);
    stage("", vec(-2, 6), 30);
    world.cars[PLAYER].command.throttle = 0;
    ck_assert_double_lt(decide(block, NULL).goal, 0.75);
}
END_TEST

START_TEST(a_box_is_no_reason_to_swerve_once_it_is_taken_or_the_slot_is_full)
{
    stage("[items]\nbox = 160 4\n", vec(-100, 0), 0);
    ck_assert(!keeps_on());
    world.slots[RIVAL].item = ITEM_OIL;
    ck_assert(keeps_on());
    world.slots[RIVAL].item = ITEM_NONE;
    world.box_returns[0] = world.tick + TICKS_PER_SECOND;
    ck_assert(keeps_on());
}
END_TEST

START_TEST(oil_that_is_gone_or_just_behind_is_ignored)
{
    stage("", vec(-100, 0), 0);
    const vec2 at = world.bodies[RIVAL].position;
    world.puddles[0] = (struct puddle){true, vec(at.x + 25, at.y), NO_CAR, 0};
    ck_assert(!keeps_on());
    world.puddles[0].present = false;
    ck_assert(keeps_on());
    world.puddles[0] = (struct puddle){true, vec(at.x - 1, at.y), RIVAL, 0};
    ck_assert(keeps_on());
}
END_TEST

START_TEST(a_plan_is_not_believed_once_the_player_has_the_car_back)
{
    stage("", vec(10, 0), 30);
    struct traffic traffic;
    traffic_init(&traffic, &track, lanes);
    traffic_announce(&traffic, &world, PLAYER, &(struct lane_plan){0});
    world.tick += PLAN_TICKS;
    struct lane_plan plan = {.corners = 1, .top = 30, .cap = 30};
    traffic_plan(&traffic, &world, RIVAL, (struct preference){0}, &plan);
    ck_assert(is_straight_on(plan));
    traffic_free(&traffic);
}
END_TEST

START_TEST(a_sliding_car_at_its_limit_does_not_move_to_a_lane_that_is_slower)
{
    lanes_free(&lanes[0]);
    track_free(&track);
    track = tracks_default(1);
    tracks_start_world(
        &world, &track,
        (struct rules){.laps = 1, .cars = 2, .players = 1, .models = {CAR_DRIFTER, CAR_DRIFTER}});
    lanes_build(&lanes[0], &track, &car_models[CAR_DRIFTER], DIFFICULTY_NORMAL, false);
    lanes[1] = lanes[0];
    int slower = 0;
    for (int gate = 0; gate < track.gate_count; gate += 3) {
        const struct gate *here = &track.gates[gate];
        const vec2 at = lanes[0].lines[LINE_RACING][gate].at;
        tracks_put_car(&world, RIVAL, here->distance, corridor_offset(here, at), 40);
        tracks_put_car(&world, PLAYER, here->distance - 10, corridor_offset(here, at), 0);
        const struct line_position ahead =
            lanes_advance(lanes, lanes_position_of(lanes, &world, RIVAL), 0, 24);
        const double own = real_min(lanes_node(lanes, ahead, 0).limit, 40);
        for (int side = -1; side <= 1; side += 2) {
            if (lanes_node(lanes, ahead, side).limit > own - 5)
                continue;
            slower++;
            ck_assert_double_ne(decide((struct preference){.lane = side}, NULL).goal, side);
        }
    }
    ck_assert_int_gt(slower, 0);
}
END_TEST

START_TEST(a_parked_car_is_forecast_to_stay_where_it_is_even_off_the_lanes)
{
    stage("", vec(50, 0), 0);
    tracks_put_car(&world, PLAYER, 170, 11, 0);
    struct forecast forecast;
    lanes_forecast((struct lane_plan){0}, lanes, &world, PLAYER, &forecast);
    ck_assert_double_lt(vec_distance(forecast.at[FORECAST_STEPS], forecast.at[0]), 0.1);
}
END_TEST

START_TEST(a_mirrored_road_has_mirrored_lanes_and_the_same_speeds)
{
    stage("", vec(50, 0), 0);
    struct track_source source = source_clone(&track.source);
    for (int i = 0; i < source.node_count; i++)
        source.nodes[i].at = vec_scale(source.nodes[i].at, 0.5);
    struct track roads[2];
    struct lanes built[2];
    for (int road = 0; road < 2; road++) {
        ck_assert(track_build(&roads[road], &source, NULL));
        lanes_build(&built[road], &roads[road], &car_models[CAR_DRIFTER], DIFFICULTY_EASY, false);
        for (int i = 0; i < source.node_count; i++)
            source.nodes[i].at.y *= -1;
    }
    for (int line = 0; line < LINES; line++) {
        for (int gate = 0; gate < roads[0].gate_count; gate++) {
            const struct node *a = &built[0].lines[line][gate];
            const struct node *b = &built[1].lines[LINE_RIGHT - line][gate];
            ck_require(vec_distance(a->at, vec(b->at.x, -b->at.y)) < 0.1 &&
                           fabs(a->speed - b->speed) < 0.5,
                       "line %d, gate %d", line, gate);
        }
    }
    for (int road = 0; road < 2; road++) {
        lanes_free(&built[road]);
        track_free(&roads[road]);
    }
    source_free(&source);
}
END_TEST

START_TEST(a_rival_stops_for_a_mover_but_only_slows_for_a_car)
{
    static const char *const movers[] = {"[mover m]\nfrom = 150 110\nto = 150 111\n",
                                         "[mover m]\nfrom = 150 30\nto = 150 31\n"};
    for (int near = 0; near <= 1; near++) {
        stage(movers[near], vec(4.6, 0), 0);
        world.bodies[RIVAL].velocity = vec(6, 0);
        world.bodies[PLAYER].radius = 12;
        world.bodies[PLAYER].position.x += 11;
        track.source.movers[0].radius = near ? 20 : 3;
        ck_assert_int_eq(decide((struct preference){0}, NULL).cap < 3, near);
    }
}
END_TEST

START_TEST(a_rival_counts_on_the_choice_that_another_has_just_made)
{
    stage("[items]\nbox = 165 -2\n", vec(12, 0), 30);
    world.rules.players = 0;
    world.slots[RIVAL].item = ITEM_OIL;
    for (int stops = 0; stops <= 1; stops++) {
        struct traffic traffic;
        traffic_init(&traffic, &track, lanes);
        struct lane_plan ahead = {.corners = 1, .top = stops ? 0 : 30, .cap = 30};
        struct lane_plan plan = {.corners = 1, .top = 30, .cap = 30};
        traffic_plan(&traffic, &world, PLAYER, (struct preference){0}, &ahead);
        traffic_plan(&traffic, &world, RIVAL, (struct preference){0}, &plan);
        ck_assert_int_eq(is_straight_on(plan), !stops);
        traffic_free(&traffic);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_parked_player_is_passed_at_speed_without_a_touch,
                     a_slower_player_is_overtaken_through_the_corners,
                     a_player_who_blocks_the_only_gap_is_nudged_not_rammed,
                     a_queue_that_reaches_round_the_lap_keeps_moving,
                     a_rival_waits_for_a_mover_that_shuts_the_road_and_then_races_on, oil_is_dodged,
                     a_box_is_worth_a_detour, a_mover_is_missed_wherever_it_is_in_its_run,
                     a_car_on_another_lap_is_passed_like_any_other,
                     a_careful_driver_leaves_a_wider_gap_and_all_do_for_a_player,
                     the_car_ahead_is_followed_until_it_brakes_or_spins_or_says_that_it_will_stop,
                     a_finished_car_is_no_obstacle_and_heeds_none,
                     a_rival_holds_its_line_before_a_faster_car_and_cuts_it_off_only_to_block,
                     a_box_is_no_reason_to_swerve_once_it_is_taken_or_the_slot_is_full,
                     oil_that_is_gone_or_just_behind_is_ignored,
                     a_plan_is_not_believed_once_the_player_has_the_car_back,
                     a_sliding_car_at_its_limit_does_not_move_to_a_lane_that_is_slower,
                     a_parked_car_is_forecast_to_stay_where_it_is_even_off_the_lanes,
                     a_mirrored_road_has_mirrored_lanes_and_the_same_speeds,
                     a_rival_stops_for_a_mover_but_only_slows_for_a_car,
                     a_rival_counts_on_the_choice_that_another_has_just_made);
}
