#include "view/layers.h"

#include "driftty/game/car.h"
#include "support/suite.h"

static struct follow_camera_goal goal_for(int width, int height, bool half_rows, vec2 velocity)
{
    return (struct follow_camera_goal){.at = {13.7, -8.2},
                                       .velocity = velocity,
                                       .top_speed = car_models[CAR_CLASSIC].top,
                                       .scale = follow_camera_scale(width, height, false),
                                       .width = width,
                                       .height = height,
                                       .half_rows = half_rows};
}

START_TEST(a_second_of_road_shows_at_top_speed_in_every_direction)
{
    static const int panes[][2] = {{59, 22}, {39, 21}, {42, 16}, {29, 15}, {92, 34}, {159, 58}};
    for (int i = 0; i < COUNT_OF(panes) * 2; i++) {
        for (int degrees = 0; degrees < 360; degrees += 5) {
            const vec2 way = trig_direction(degrees * TRIG_DEGREE);
            struct follow_camera_goal goal = goal_for(panes[i / 2][0], panes[i / 2][1], i % 2,
                                                      vec_scale(way, car_models[CAR_CLASSIC].top));
            struct follow_camera follow = {0};
            for (int frame = 0; frame < 20; frame++) {
                goal.at = vec_step(goal.at, goal.velocity, 1.0 / 60);
                follow_camera_update(&follow, &goal);
                const struct box sight = camera_bounds(&follow.camera);
                ck_require(box_contains(sight, vec_add(goal.at, goal.velocity)) &&
                               box_contains(sight, vec_step(goal.at, way, -5)),
                           "%dx%d at %d degrees", goal.width, goal.height, degrees);
            }
        }
    }
}
END_TEST

START_TEST(a_car_that_gathers_speed_never_trembles_and_nor_does_the_ground)
{
    for (int half_rows = 0; half_rows < 2; half_rows++) {
        const vec2 way = trig_direction(0.7);
        struct follow_camera_goal goal = goal_for(59, 22, half_rows, vec(0, 0));
        struct follow_camera follow = {0};
        follow_camera_update(&follow, &goal);
        for (int frame = 0; frame < 600; frame++) {
            const struct camera before = follow.camera;
            const struct cell_index was =
                (half_rows ? camera_pixel : camera_cell)(&before, goal.at);
            const vec2 velocity =
                vec_scale(way, real_min(frame * car_models[CAR_CLASSIC].throttle / 60,
                                        car_models[CAR_CLASSIC].top));
            goal.at = vec_step(goal.at, velocity, 1.0 / 60);
            goal.velocity = follow_camera_smooth(goal.velocity, velocity, 1.0 / 60);
            follow_camera_update(&follow, &goal);
            const struct cell_index is =
                (half_rows ? camera_pixel : camera_cell)(&follow.camera, goal.at);
            ck_require(is.x <= was.x && is.y <= was.y, "the car jumped in frame %d", frame);
            ck_require(follow.camera.area.x >= before.area.x &&
                           follow.camera.area.y >= before.area.y,
                       "the ground jumped in frame %d", frame);
        }
    }
}
END_TEST

START_TEST(a_larger_window_draws_larger_and_shows_more)
{
    ck_assert_double_eq_tol(follow_camera_scale(59, 22, false), 1.75, 0.1);
    ck_assert_double_lt(follow_camera_scale(92, 34, false), follow_camera_scale(59, 22, false));
    ck_assert_double_gt(follow_camera_scale(92, 34, false) * 34,
                        follow_camera_scale(59, 22, false) * 22);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_second_of_road_shows_at_top_speed_in_every_direction,
                     a_car_that_gathers_speed_never_trembles_and_nor_does_the_ground,
                     a_larger_window_draws_larger_and_shows_more);
}
