#include "view/layers.h"

/* The pane of an 80x24 window is this many columns across its shorter side, and shows this much. */
#define USUAL_SIDE_COLUMNS 44.0
#define USUAL_SIDE_M 74.0
#define SMALLEST_SIDE_M 68.0

#define SHOWN_EXPONENT 0.42 /* of how much larger the pane is; the rest goes to drawing larger */
#define SHOWN_BLOCKS_EXPONENT 0.12 /* shapes gain more than characters from being drawn larger */
#define SMOOTHING_S 0.5
#define AHEAD_S 1.15
/* As fractions of the way from the middle of the pane to its edge. */
#define LEAST_LEAD 0.38
#define MOST_LEAD 0.72
/* How far the anchor may be from the best one, as the car enters a new cell and otherwise. */
#define STEPPING_SLACK_STEPS 0.7
#define RESTING_SLACK_STEPS 1.7

double follow_camera_scale(int width, int height, bool blocks)
{
    const double side = int_max(int_min(width, height * CAMERA_ASPECT), 1);
    const double shown = USUAL_SIDE_M * pow(side / USUAL_SIDE_COLUMNS,
                                            blocks ? SHOWN_BLOCKS_EXPONENT : SHOWN_EXPONENT);
    return real_max(shown, SMALLEST_SIDE_M) / side;
}

vec2 follow_camera_smooth(vec2 smoothed, vec2 velocity, double seconds)
{
    return vec_lerp(smoothed, velocity, seconds / (seconds + SMOOTHING_S));
}

/* Where along one side of the pane the car belongs, in steps. */
static double best_anchor(int steps, double step_m, double velocity, double top_speed)
{
    const double half = steps / 2.0;
    const double lead =
        real_clamp(AHEAD_S * top_speed / step_m - half, LEAST_LEAD * half, MOST_LEAD * half);
    return half - 0.5 - lead * real_clamp(velocity / top_speed, -1, 1);
}

/* The anchor moves by preference when the car enters a new cell. Then the car steps and the ground
 * stays, where otherwise the ground would jerk back and forth. */
static int next_anchor(int anchor, double best, bool car_stepped)
{
    const double slack = car_stepped ? STEPPING_SLACK_STEPS : RESTING_SLACK_STEPS;
    return int_clamp(anchor, -int_floor(slack - best), int_floor(best + slack));
}

static bool is_same_view(const struct follow_camera *follow, const struct follow_camera_goal *goal)
{
    return follow->camera.scale == goal->scale && follow->camera.area.width == goal->width &&
           follow->camera.area.height == goal->height && follow->car == goal->car &&
           follow->half_rows == goal->half_rows;
}

void follow_camera_update(struct follow_camera *follow, const struct follow_camera_goal *goal)
{
    const struct camera world = {.scale = goal->scale};
    const struct cell_index cell = (goal->half_rows ? camera_pixel : camera_cell)(&world, goal->at);
    const int per_row = goal->half_rows ? CAMERA_ASPECT : 1;
    const vec2 best = {best_anchor(goal->width, goal->scale, goal->velocity.x, goal->top_speed),
                       best_anchor(goal->height * per_row, goal->scale * CAMERA_ASPECT / per_row,
                                   goal->velocity.y, goal->top_speed)};

    struct cell_index anchor = {int_round(best.x), int_round(best.y)};
    if (is_same_view(follow, goal))
        anchor =
            (struct cell_index){next_anchor(follow->anchor.x, best.x, cell.x != follow->cell.x),
                                next_anchor(follow->anchor.y, best.y, cell.y != follow->cell.y)};
    const int top = cell.y - anchor.y;
    const struct rect area = {cell.x - anchor.x, int_divide(top, per_row), goal->width,
                              goal->height};
    *follow = (struct follow_camera){
        {goal->scale, area, int_wrap(top, per_row) != 0}, cell, anchor, goal->car, goal->half_rows};
}
