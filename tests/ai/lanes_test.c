#include "ai/lanes.h"

#include "driftty/base/text.h"
#include "support/rivals.h"
#include "support/suite.h"

#define POST(x, left, right)                                                                      \
    "[obstacle o" x "]\npoint = " x " " left "\npoint = " x ".9 " left "\npoint = " x ".9 " right \
    "\npoint = " x " " right "\n"

static struct track track;
static struct lanes lanes;

static void build(const char *sections, enum car_kind kind, enum difficulty difficulty)
{
    lanes_free(&lanes);
    track_free(&track);
    track = rivals_straight_track(sections);
    lanes_build(&lanes, &track, &car_models[kind], difficulty, false);
}

static const struct node *node_at(enum line line, double distance)
{
    return &lanes.lines[line][track_spot_at(&track, distance).gate];
}

START_TEST(every_line_keeps_its_margin_from_barriers_and_from_what_stands_on_the_road)
{
    static const char *const roads[] = {
        "",
        POST("150", "-3", "3"),
        POST("100", "-14", "0") POST("200", "0", "14"),
        "[wall w]\npoint = 100 -2\npoint = 200 2\n",
        "[surface s]\ntype = sand\npoint = 90 -14\npoint = 140 -14\npoint = 140 3\npoint = 90 3\n",
    };
    for (int i = 0; i < COUNT_OF(roads); i++) {
        build(roads[i], CAR_DRIFTER, (enum difficulty)(i % DIFFICULTIES));
        const double wanted = TRACK_CAR_WIDTH_M / 2 + lanes.skill.margin - 0.4;
        for (int line = 0; line < LINES; line++) {
            for (int gate = 0; gate < track.gate_count; gate++) {
                const vec2 at = lanes.lines[line][gate].at;
                ck_require(track_disc_fits(&track, gate, at, wanted) &&
                               track_surface(&track, gate, at) == SURFACE_ASPHALT,
                           "road %d, line %d, at %g %g", i, line, at.x, at.y);
            }
        }
    }
}
END_TEST

START_TEST(of_two_ways_past_an_obstacle_the_wider_is_taken)
{
    build(POST("150", "-4", "0"), CAR_DRIFTER, DIFFICULTY_NORMAL);
    ck_assert_double_gt(node_at(LINE_LEFT, 150)->at.y, 0);
    build(POST("150", "0", "4"), CAR_DRIFTER, DIFFICULTY_NORMAL);
    ck_assert_double_lt(node_at(LINE_RIGHT, 150)->at.y, 0);
}
END_TEST

START_TEST(a_tight_gap_is_taken_slowly_and_through_its_middle)
{
    static const struct {
        const char *sections;
        double middle;
    } gaps[] = {
        {"[wall a]\npoint = 140 -14\npoint = 140 2\npoint = 160 2\n"
         "[wall b]\npoint = 140 14\npoint = 140 8\npoint = 160 8\n",
         5},
        {"[wall a]\npoint = 140 -14\npoint = 140 7.5\npoint = 160 7.5\n", 10.5},
        {"[wall a]\npoint = 140 14\npoint = 140 -7.5\npoint = 160 -7.5\n", -10.5},
    };
    for (int i = 0; i < COUNT_OF(gaps); i++) {
        build(gaps[i].sections, CAR_DRIFTER, DIFFICULTY_EXPERT);
        for (enum line line = LINE_LEFT; line < LINES; line++) {
            ck_assert_double_eq_tol(node_at(line, 150)->at.y, gaps[i].middle, 0.5);
            ck_assert_double_lt(node_at(line, 150)->limit, 25);
            ck_assert_double_gt(node_at(line, 40)->limit, 40);
        }
    }
}
END_TEST

START_TEST(the_side_lines_leave_room_to_pass_and_lanes_lie_in_order_between_them)
{
    build("", CAR_DRIFTER, DIFFICULTY_NORMAL);
    for (int gate = 0; gate < track.gate_count; gate += 5) {
        const struct node *racing = &lanes.lines[LINE_RACING][gate];
        const double left = line_offset(racing, lanes.lines[LINE_LEFT][gate].at);
        const double right = line_offset(racing, lanes.lines[LINE_RIGHT][gate].at);
        ck_require(left < 0.3 && right > -0.3 && right - left > TRACK_CAR_WIDTH_M &&
                       real_max(right, -left) < 11,
                   "gate %d: %g to %g", gate, left, right);
        const struct line_position along = {gate, 0};
        const double lane = right > -left ? 0.5 : -0.5;
        const vec2 at = lanes_node(&lanes, along, lane).at;
        ck_assert_double_eq_tol(lanes_lane_of(&lanes, along, at), lane, 0.01);
        const vec2 next = lanes_node(&lanes, lanes_advance(&lanes, along, lane, 6), lane).at;
        ck_assert_double_eq_tol(vec_distance(at, next), 6, 0.1);
    }
}
END_TEST

START_TEST(a_forecast_speeds_up_and_brakes_as_the_car_can_and_counts_a_boost)
{
    build("", CAR_DRIFTER, DIFFICULTY_NORMAL);
    const struct car_model *model = lanes.model;
    struct world world;
    tracks_start_world(&world, &track,
                       (struct rules){.laps = 1, .cars = 1, .models = {CAR_DRIFTER}});
    const struct {
        double cap;
        bool burning;
        double acceleration;
    } cases[] = {{25, false, 0},
                 {0, false, -model->brake},
                 {60, false, model->throttle},
                 {60, true, model->throttle + model->boost.push}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        tracks_put_car(&world, 0, 150, node_at(LINE_RACING, 150)->at.y, 25);
        world.cars[0].boost.burning = cases[i].burning;
        struct forecast forecast;
        lanes_forecast((struct lane_plan){.least = cases[i].cap, .cap = cases[i].cap}, &lanes,
                       &world, 0, &forecast);
        const double seconds = 2 * FORECAST_STEP_S;
        ck_assert_double_eq_tol(vec_distance(forecast.at[0], forecast.at[2]),
                                (25 + cases[i].acceleration * seconds / 2) * seconds, 0.1);
    }
}
END_TEST

START_TEST(a_forecast_carries_a_slide_a_little_way_and_ends_in_the_lane_that_is_wanted)
{
    build("", CAR_CLASSIC, DIFFICULTY_NORMAL);
    struct world world;
    tracks_start_world(&world, &track, (struct rules){.laps = 1, .cars = 1});
    tracks_put_car(&world, 0, 150, node_at(LINE_RACING, 150)->at.y, 25);
    world.bodies[0].velocity.y = 8;
    struct forecast forecast;
    lanes_forecast((struct lane_plan){.least = 25, .cap = 25}, &lanes, &world, 0, &forecast);
    ck_assert_double_eq_tol(forecast.at[1].y - forecast.at[0].y, 8 * FORECAST_STEP_S, 0.2);
    ck_assert_double_eq_tol(forecast.at[FORECAST_STEPS].y, node_at(LINE_RACING, 200)->at.y, 1);
    world.bodies[0].velocity.y = 0;
    lanes_forecast((struct lane_plan){.goal = 1, .least = 25, .cap = 25}, &lanes, &world, 0,
                   &forecast);
    ck_assert_double_eq_tol(forecast.at[FORECAST_STEPS].y, node_at(LINE_RIGHT, 200)->at.y, 1);
}
END_TEST

START_TEST(the_end_of_a_thin_wall_is_given_room_wherever_it_stands_between_two_gates)
{
    for (int step = 0; step < 8; step++) {
        const int side = step % 2 ? 1 : -1;
        const vec2 end = vec(148 + step * 0.5, -2 * side);
        build(
            text_format("[wall w]\npoint = %g %d\npoint = %g %g\n", end.x, 14 * side, end.x, end.y)
                .text,
            CAR_DRIFTER, DIFFICULTY_NORMAL);
        const int gate = track_spot_at(&track, end.x).gate;
        for (int i = gate; i <= gate + 1; i++) {
            const struct gate_range range = lanes.gate_ranges[i];
            const double room = side > 0 ? end.y - range.right : range.left - end.y;
            ck_assert_double_eq_tol(room, TRACK_CAR_WIDTH_M / 2 + lanes.skill.margin + 0.25, 0.3);
        }
    }
}
END_TEST

START_TEST(sand_is_crossed_only_to_avoid_a_wall_or_a_scrape)
{
#define SAND \
    "[surface s]\ntype = sand\npoint = 140 -14\npoint = 160 -14\npoint = 160 0\npoint = 140 0\n"
    static const char *const roads[] = {SAND, SAND POST("150", "0", "14"),
                                        SAND POST("150", "0", "9.4")};
    for (int i = 0; i < COUNT_OF(roads); i++) {
        build(roads[i], CAR_DRIFTER, DIFFICULTY_NORMAL);
        const struct node *node = node_at(LINE_RACING, 150);
        ck_assert_int_eq(node->at.y<0, i> 0);
        ck_assert_int_eq(node->limit <= lanes.model->surfaces[SURFACE_SAND].top, i > 0);
    }
}
END_TEST

START_TEST(the_lanes_use_the_asphalt_up_to_the_grass_and_keep_off_a_barrier_that_closes_in)
{
    build("", CAR_DRIFTER, DIFFICULTY_NORMAL);
    struct track_source source = source_clone(&track.source);
    for (int runoff = 0; runoff <= 8; runoff += 8) {
        source.runoff = runoff;
        source.nodes[1].width = runoff ? 27 : 100;
        lanes_free(&lanes);
        track_free(&track);
        ck_assert(track_build(&track, &source, NULL));
        lanes_build(&lanes, &track, &car_models[CAR_DRIFTER], DIFFICULTY_NORMAL, false);
        for (int i = 0; track.gates[i].distance < 250; i++) {
            const double edges[] = {lanes.gate_ranges[i].left, lanes.gate_ranges[i].right};
            const double room = TRACK_CAR_WIDTH_M / 2 + lanes.skill.margin;
            for (int side = 0; side < COUNT_OF(edges); side++) {
                const vec2 at = corridor_point(&track.gates[i], edges[side]);
                ck_require(runoff ? fabs(fabs(edges[side]) - 12.5) < 0.1
                                  : !track_near_wall(&track, i, at, room - 0.1) &&
                                        track_near_wall(&track, i, at, room + 0.3),
                           "run-off %d, gate %d", runoff, i);
            }
        }
    }
    source_free(&source);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        every_line_keeps_its_margin_from_barriers_and_from_what_stands_on_the_road,
        of_two_ways_past_an_obstacle_the_wider_is_taken,
        a_tight_gap_is_taken_slowly_and_through_its_middle,
        the_side_lines_leave_room_to_pass_and_lanes_lie_in_order_between_them,
        a_forecast_speeds_up_and_brakes_as_the_car_can_and_counts_a_boost,
        a_forecast_carries_a_slide_a_little_way_and_ends_in_the_lane_that_is_wanted,
        the_end_of_a_thin_wall_is_given_room_wherever_it_stands_between_two_gates,
        sand_is_crossed_only_to_avoid_a_wall_or_a_scrape,
        the_lanes_use_the_asphalt_up_to_the_grass_and_keep_off_a_barrier_that_closes_in);
}
