/* What rivals make of slopes and bridges. */
#include "ai/recovery.h"
#include "ai/tactics.h"

#include "driftty/base/buffer.h"
#include "support/rivals.h"
#include "support/suite.h"
#include "support/text_file.h"
#include "support/track_check.h"

enum { OTHER, RIVAL };
enum { UPPER, LOWER };

static struct track track;
static struct world world;
static struct lanes lanes[2];

static int gate_on(int level)
{
    return level == UPPER ? track.bridges[0].over : track.bridges[0].under;
}

/* On the racing line, that far before the crossing. */
static void put_car(int car, int level, double metres, double speed)
{
    const double distance = track.gates[gate_on(level)].distance - metres;
    const int gate = track_spot_at(&track, distance).gate;
    const double offset = corridor_offset(&track.gates[gate], lanes->lines[LINE_RACING][gate].at);
    tracks_put_car(&world, car, distance, offset, speed);
    world.bodies[car].level = track_level(&track, gate);
}

/* The rival is 25 m before the crossing, which is at 0 0. The other car is far away. */
static void stage(const char *sections, int level)
{
    lanes_free(lanes);
    track_free(&track);
    struct buffer text = {0};
    buffer_printf(&text, "%s%s", text_file_read(TEST_SOURCE_DIR "/tests/fixtures/format2.track"),
                  sections);
    track_check_load(&track, text.data);
    buffer_free(&text);
    tracks_start_world(&world, &track,
                       (struct rules){.laps = 1, .cars = 2, .players = 1, .items = true});
    lanes_build(lanes, &track, world.cars[0].model, DIFFICULTY_NORMAL, false);
    lanes[1] = lanes[0];
    put_car(RIVAL, level, 25, 30);
    put_car(OTHER, UPPER, 250, 0);
}

static bool keeps_on(void)
{
    struct traffic traffic;
    traffic_init(&traffic, &track, lanes);
    struct lane_plan plan = {.corners = 1, .top = 30, .cap = 30};
    traffic_plan(&traffic, &world, RIVAL, (struct preference){.clearance = 1}, &plan);
    traffic_free(&traffic);
    return plan.goal == 0 && plan.cap > 30;
}

static vec2 line_at_crossing(int level)
{
    return lanes->lines[LINE_RACING][gate_on(level)].at;
}

START_TEST(cars_oil_and_targets_count_only_on_a_rivals_own_level)
{
    for (int i = 0; i < 4; i++) {
        const int own = i % 2, other = i / 2;
        stage("", own);
        world.slots[RIVAL].item = ITEM_DART;
        ck_assert(keeps_on());
        world.puddles[0] =
            (struct puddle){.present = true, .at = line_at_crossing(own), .gate = gate_on(other)};
        ck_assert_int_eq(keeps_on(), own != other);
        world.puddles[0].present = false;
        put_car(OTHER, other, 0, 0);
        world.bodies[OTHER].position = line_at_crossing(own);
        ck_assert_int_eq(keeps_on(), own != other);
        world.bodies[OTHER].position =
            vec_step(world.bodies[RIVAL].position, world.cars[RIVAL].facing, 25);
        ck_assert_int_eq(item_use_now(lanes, &world, RIVAL, &(struct lane_plan){0}, false),
                         own == other);
    }
}
END_TEST

START_TEST(a_mover_or_an_obstacle_under_a_deck_is_nothing_to_a_rival_on_it)
{
    for (int level = UPPER; level <= LOWER; level++) {
        stage("[mover m]\nfrom = 0 0\nto = 0 1\nradius = 5\nperiod = 9\n", level);
        world.slots[RIVAL].item = ITEM_OIL;
        ck_assert_int_eq(keeps_on(), level == UPPER);
        stage("", level);
        const vec2 clear = line_at_crossing(level);
        stage("[obstacle o]\npoint = -4 -4\npoint = 4 -4\npoint = 4 4\npoint = -4 4\n", level);
        ck_assert_int_eq(vec_distance(line_at_crossing(level), clear) < 1, level == UPPER);
    }
}
END_TEST

START_TEST(a_rival_that_is_stuck_at_a_bridge_heads_on_along_its_own_level)
{
    for (int level = UPPER; level <= LOWER; level++) {
        stage("", level);
        put_car(RIVAL, level, 0, 0);
        struct recovery recovery = recovery_start(&world, RIVAL);
        recovery.stuck = true;
        struct recovery_mesh mesh = {0};
        struct command command;
        ck_assert(recovery_drive(&recovery, &mesh, lanes, &world, RIVAL, &command));
        const vec2 way = vec_unit(vec_sub(recovery.aim, world.bodies[RIVAL].position));
        ck_assert_double_gt(vec_dot(way, world.cars[RIVAL].facing), 0.95);
        ck_assert(command.throttle);
        recovery_mesh_free(&mesh);
    }
}
END_TEST

START_TEST(a_rival_brakes_earlier_downhill_and_later_uphill)
{
    double slower = 0;
    for (int percent = -30; percent <= 30; percent += 30) {
        struct track road =
            rivals_straight_track("[surface s]\ntype = sand\npoint = 220 -14\npoint = 240 "
                                  "-14\npoint = 240 14\npoint = 220 14\n");
        for (int i = 0; i < road.gate_count; i++)
            road.gates[i].slope = percent / 100.0;
        lanes_build(lanes, &road, &car_models[CAR_DRIFTER], DIFFICULTY_NORMAL, false);
        const double speed = lanes->lines[LINE_RACING][track_spot_at(&road, 190).gate].speed;
        ck_assert_double_gt(speed, slower + 1);
        slower = speed;
        lanes_free(lanes);
        track_free(&road);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(cars_oil_and_targets_count_only_on_a_rivals_own_level,
                     a_mover_or_an_obstacle_under_a_deck_is_nothing_to_a_rival_on_it,
                     a_rival_that_is_stuck_at_a_bridge_heads_on_along_its_own_level,
                     a_rival_brakes_earlier_downhill_and_later_uphill);
}
