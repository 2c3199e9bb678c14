#include "driftty/chase/chase.h"

#include "driftty/race/race.h"
#include "driftty/store/catalog.h"
#include "support/suite.h"
#include "support/track_check.h"
#include "support/tracks.h"
#include "support/view_rig.h"

static struct track track;
static struct world world;
static struct chase_follow follow;

static void start(double speed)
{
    track_free(&track);
    track = tracks_default(1);
    tracks_start_world(&world, &track, (struct rules){.laps = 3, .cars = 1, .players = 1});
    car_face(&world.cars[0], 0);
    world.bodies[0].velocity = vec(speed, 0);
    follow = (struct chase_follow){0};
    chase_follow_update(&follow, &world, 0, 0);
}

/* The car keeps its velocity, and turns at that rate. */
static struct chase_camera coast(double seconds, double radps)
{
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        world.bodies[0].position =
            vec_step(world.bodies[0].position, world.bodies[0].velocity, TICK_S);
        car_face(&world.cars[0], trig_wrap(world.cars[0].heading + radps * TICK_S));
        chase_follow_update(&follow, &world, 0, TICK_S);
    }
    return chase_follow_camera(&follow, &world, 0, 1, 60, 22);
}

START_TEST(a_cell_of_the_ground_projects_back_onto_itself)
{
    const struct chase_camera camera = {{30, -40}, 7, 2.2, 36, 5, 60, 22, 0, 0};
    for (int y = 6; y < camera.rows; y++) {
        for (int x = 0; x < camera.columns; x++) {
            vec2 cell;
            ck_require(
                chase_camera_project(&camera, chase_camera_ground(&camera, x, y), 0, &cell) &&
                    vec_distance(cell, vec(x + 0.5, y + 0.5)) < 1e-6,
                "%d, %d", x, y);
        }
    }
}
END_TEST

START_TEST(in_a_drift_it_looks_along_the_path_and_the_car_swings_outward)
{
    start(40);
    car_face(&world.cars[0], 40 * TRIG_DEGREE);
    const struct chase_camera camera = coast(2, 0);
    ck_assert_double_gt(camera.heading, 0);
    ck_assert_double_lt(camera.heading, 12 * TRIG_DEGREE);
    vec2 cell;
    ck_assert(chase_camera_project(&camera, world.bodies[0].position, 0, &cell));
    ck_assert_double_lt(cell.x, camera.columns / 2.0 - 2);
}
END_TEST

START_TEST(at_rest_in_reverse_and_off_a_wall_it_stays_behind)
{
    static const vec2 velocities[] = {{0, 0}, {0, 0.01}, {-12, 0}, {-6, 1}};
    for (int i = 0; i < COUNT_OF(velocities); i++) {
        start(30);
        world.bodies[0].velocity = velocities[i];
        ck_assert_double_lt(fabs(coast(2, 0).heading), 5 * TRIG_DEGREE);
    }
}
END_TEST

START_TEST(in_reverse_it_pulls_back_and_under_boost_it_widens)
{
    start(-8);
    const struct chase_camera usual = coast(0, 0);
    const double behind = vec_distance(usual.at, world.bodies[0].position);
    world.cars[0].reversing = true;
    const struct chase_camera reversing = coast(2, 0);
    ck_assert_double_gt(vec_distance(reversing.at, world.bodies[0].position), behind + 3);
    start(40);
    world.cars[0].boost.burning = true;
    ck_assert_double_lt(coast(1, 0).focal, 0.85 * usual.focal);
}
END_TEST

START_TEST(in_a_spin_it_holds_still)
{
    start(30);
    world.cars[0].spin_ticks = TICKS_PER_SECOND;
    ck_assert_double_eq(coast(0.7, TRIG_TURN).heading, 0);
}
END_TEST

START_TEST(after_a_rescue_it_is_behind_the_car_at_once)
{
    start(0);
    world_put_car(&world, 0, (struct pose){vec_add(world.bodies[0].position, vec(0, 4)), 3});
    ck_assert_double_eq_tol(coast(TICK_S, 0).heading, 3, 1e-6);
}
END_TEST

START_TEST(it_turns_quickly_after_the_car_but_never_whips_round)
{
    start(0);
    car_face(&world.cars[0], 0.2);
    ck_assert_double_eq_tol(coast(0.11, 0).heading, 0.2 * 0.65, 0.01);
    start(0);
    car_face(&world.cars[0], -2);
    ck_assert_double_eq_tol(coast(0.25, 0).heading, -50 * TRIG_DEGREE, 0.02);
}

/* Where the first car is, to the camera's right and ahead of it. */
static vec2 car_from(struct chase_camera camera)
{
    const vec2 forward = trig_direction(camera.heading),
               offset = vec_sub(world.bodies[0].position, camera.at);
    return vec(vec_cross(forward, offset), vec_dot(forward, offset));
}

START_TEST(it_swings_widens_and_pulls_back_gently_and_only_so_far)
{
    start(0);
    world.bodies[0].velocity = vec(0, 12);
    ck_assert_double_eq_tol(car_from(coast(0.3, 0)).x, 0.82, 0.05);
    ck_assert_double_eq_tol(car_from(coast(3, 0)).x, 1.3, 0.05);
    world.cars[0].spin_ticks = 1;
    ck_assert_double_eq_tol(car_from(coast(3, 0)).x, 0, 0.05);
    start(40);
    world.cars[0].thunder_ticks = 1;
    ck_assert_double_eq_tol(coast(0.25, 0).focal, 36.7, 0.3);
    ck_assert_double_eq_tol(coast(3, 0).focal, 33.6, 0.1);
    ck_assert_double_eq_tol(car_from(coast(0, 0)).y, 13.4, 0.1);
    start(-1.5);
    world.cars[0].reversing = true;
    ck_assert_double_eq_tol(car_from(coast(0.6, 0)).y, 18.2, 0.2);
    ck_assert_double_eq_tol(car_from(coast(5, 0)).y, 20, 0.1);
}

START_TEST(the_car_is_low_in_a_picture_of_any_shape_and_the_sky_takes_under_a_third)
{
    static const struct {
        int columns, rows, horizon;
        double focal, height;
    } shapes[] = {{60, 22, 4, 42, 9.87},
                  {200, 20, 4, 40, 9.15},
                  {30, 40, 10, 21, 10.5},
                  {200, 6, 0, 12, 10.5}};
    start(0);
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        const struct chase_camera camera =
            chase_follow_camera(&follow, &world, 0, 1, shapes[i].columns, shapes[i].rows);
        ck_assert_double_eq(camera.horizon, shapes[i].horizon);
        ck_assert_double_eq_tol(camera.focal, shapes[i].focal, 0.1);
        ck_assert_double_eq_tol(camera.height, shapes[i].height, 0.1);
    }
}

START_TEST(a_line_that_starts_behind_the_camera_is_cut_and_the_sky_stands_for_far_ground)
{
    const struct chase_camera camera = {{10, 0}, 2, 0, 20, 5, 60, 22, 0, 0};
    for (int reversed = 0; reversed <= 1; reversed++) {
        const vec2 ends[] = {{0, -1}, {20, 1}};
        struct segment line = {ends[reversed], ends[!reversed]};
        ck_assert(chase_camera_project_line(&camera, &line));
        ck_assert_double_lt(vec_distance(reversed ? line.b : line.a, vec(32, 25)), 0.01);
        ck_assert_double_lt(vec_distance(reversed ? line.a : line.b, vec(32, 7)), 0.01);
    }
    ck_assert(!chase_camera_project_line(&camera, &(struct segment){{0, 0}, {9, 1}}));
    ck_assert_double_eq_tol(chase_camera_ground(&camera, 30, 0).x, 210, 0.01);
}

START_TEST(a_trackside_camera_waits_by_the_barrier_and_keeps_the_car_one_size)
{
    struct track_source source = track_check_ring(40, 1000);
    struct view_rig *rig = view_rig_new_on(&source, (struct rules){0});
    source_free(&source);
    static const struct {
        double car, stand, height, across;
    } shots[] = {{55, 132, 13, 38}, {165, 132, 13, 38}, {175, 252, 2.6, 19.8}, {330, 372, 8, 28}};
    for (int i = 0; i < COUNT_OF(shots); i++) {
        tracks_put_car(rig->world, 0, shots[i].car, 0, 0);
        const struct chase_camera camera = trackside_camera(rig->world, 0, 200, 20);
        ck_assert_double_eq_tol(trig_angle(camera.at) * 1000, shots[i].stand, 5);
        ck_assert_double_eq_tol(vec_length(camera.at), vec_length(rig->track.gates[0].left) + 1.5,
                                0.3);
        ck_assert_double_eq(camera.height, shots[i].height);
        ck_assert_double_eq_tol(vec_distance(camera.at, rig->world->bodies[0].position) * 60 /
                                    camera.focal,
                                shots[i].across, 0.7);
    }
    tracks_put_car(rig->world, 0, 130, -15, 0);
    const struct chase_camera close = trackside_camera(rig->world, 0, 200, 20);
    ck_assert_double_eq_tol(vec_distance(close.at, rig->world->bodies[0].position), 15, 0.01);
    ck_assert_double_eq_tol(close.focal, 33, 0.01);
    view_rig_free(rig);
}

START_TEST(an_arenas_cameras_take_turns_of_four_seconds_from_high_up_inside_it)
{
    struct view_rig *rig = view_rig_new("pinball", (struct rules){.mode = MODE_PURSUIT, .cars = 1});
    const struct box bounds = rig->track.bounds;
    const vec2 centre = rig->world->bodies[0].position = vec_lerp(bounds.min, bounds.max, 0.5);
    rig->world->tick = 4 * TICKS_PER_SECOND - 1;
    const struct chase_camera first = trackside_camera(rig->world, 0, 80, 24);
    ck_assert_double_eq_tol(first.at.x, real_lerp(centre.x, bounds.max.x, 0.6), 0.1);
    ck_assert_double_eq(first.height, 21);
    rig->world->tick++;
    const vec2 second = trackside_camera(rig->world, 0, 80, 24).at;
    ck_assert(second.x < centre.x && second.y > centre.y && box_contains(bounds, second));
    view_rig_free(rig);
}

static void follow_a_lap(const char *name, int columns, int rows)
{
    struct track lap_track;
    ck_assert(catalog_load_shipped(name, &lap_track, NULL));
    struct race *race = race_new(&lap_track, &(struct race_plan){.rules = {.laps = 1, .cars = 1}});
    const struct world *raced = &race->world;
    struct chase_camera before = trackside_camera(raced, 0, columns, rows);
    int cuts = 0, last_cut = 0;
    while (!raced->over && world_time(raced) < 30) {
        race_step(race, NULL);
        const struct chase_camera camera = trackside_camera(raced, 0, columns, rows);
        vec2 cell;
        ck_require(chase_camera_project(&camera, raced->bodies[0].position, 0, &cell) &&
                       fabs(cell.x - columns / 2.0) < 1 && fabs(cell.y - 0.6 * rows) < 1,
                   "%s: the car is out of frame at tick %d", name, raced->tick);
        if (vec_distance(camera.at, before.at) > 5) {
            ck_assert_int_gt(raced->tick - last_cut, TICKS_PER_SECOND);
            const vec2 ahead = vec_sub(camera.at, raced->bodies[0].position);
            ck_assert(lap_track.gate_count == 0 ||
                      vec_length(ahead) > vec_distance(before.at, raced->bodies[0].position) - 15);
            last_cut = raced->tick;
            cuts++;
        }
        before = camera;
    }
    ck_assert_int_ge(cuts, 3);
    race_free(race);
    track_free(&lap_track);
}

START_TEST(the_car_stays_in_frame_and_the_picture_cuts_now_and_then)
{
    follow_a_lap("harbour", 58, 21);
    follow_a_lap("hairpins", 29, 15);
    follow_a_lap("pinball", 170, 52);
}

START_TEST(a_trackside_camera_stands_beyond_the_outer_barrier_of_a_bend)
{
    struct track_source source = track_check_ring(24, 80);
    struct view_rig *rig = view_rig_new_on(&source, (struct rules){0});
    source_free(&source);
    for (int metres = 0; metres < 480; metres += 40) {
        tracks_put_car(rig->world, 0, metres, 0, 0);
        ck_assert_double_gt(vec_length(trackside_camera(rig->world, 0, 80, 24).at),
                            vec_length(rig->track.gates[0].left));
    }
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(it_turns_quickly_after_the_car_but_never_whips_round,
                     it_swings_widens_and_pulls_back_gently_and_only_so_far,
                     the_car_is_low_in_a_picture_of_any_shape_and_the_sky_takes_under_a_third,
                     a_line_that_starts_behind_the_camera_is_cut_and_the_sky_stands_for_far_ground,
                     a_trackside_camera_waits_by_the_barrier_and_keeps_the_car_one_size,
                     an_arenas_cameras_take_turns_of_four_seconds_from_high_up_inside_it,
                     a_cell_of_the_ground_projects_back_onto_itself,
                     in_a_drift_it_looks_along_the_path_and_the_car_swings_outward,
                     at_rest_in_reverse_and_off_a_wall_it_stays_behind,
                     in_reverse_it_pulls_back_and_under_boost_it_widens, in_a_spin_it_holds_still,
                     after_a_rescue_it_is_behind_the_car_at_once,
                     the_car_stays_in_frame_and_the_picture_cuts_now_and_then,
                     a_trackside_camera_stands_beyond_the_outer_barrier_of_a_bend);
}
