#include "ai/lane_plan.h"

#define EASE_PER_S 1.9
#define SIDESTEP_MPS 7.0
#define SIDESTEP_MPS2 14.0
/* Of the speed along the road. */
#define SIDESTEP_SHARE 0.45
#define LANES_PER_S 1.2
/* What a step of a forecast leaves of the car's distance from its lane, and of its drift from it.
 */
#define STRAY_KEPT 0.7
#define DRIFT_KEPT 0.5

void plan_ease(struct lane_plan *plan, const struct lanes *lanes, struct line_position line_pos,
               double speed, double seconds)
{
    const double to_go = plan->goal - plan->lane;
    const double width = lanes_lane_width(lanes, line_pos, plan->lane != 0 ? plan->lane : to_go);
    const double agility = car_agility(lanes->model, lanes->lines[LINE_RACING][line_pos.node].grip);
    const double fastest =
        real_min(real_min(SIDESTEP_MPS, SIDESTEP_SHARE * speed), LANES_PER_S * width);
    const double wanted = agility * real_clamp(to_go * width * EASE_PER_S, -fastest, fastest);
    plan->sidestep = real_approach(plan->sidestep, wanted, agility * SIDESTEP_MPS2 * seconds);
    plan->lane = real_clamp(plan->lane + plan->sidestep * seconds / width, -1, 1);
}

void plan_forecast(struct lane_plan plan, const struct lanes *lanes, const struct world *world,
                   int car, struct forecast *forecast)
{
    const struct car_model *model = lanes->model;
    const struct body *body = &world->bodies[car];
    struct line_position line_pos = lanes_position_of(lanes, world, car);
    struct node node = lanes_node(lanes, line_pos, plan.lane);
    double speed = real_max(0, vec_dot(body->velocity, node.direction));
    vec2 stray = vec_sub(body->position, node.at);
    vec2 drift = vec_step(body->velocity, node.direction, -speed);
    drift = vec_step(drift, vec_right(node.direction), -plan.sidestep);
    forecast->at[0] = body->position;
    for (int step = 1; step <= FORECAST_STEPS; step++) {
        const double drag = line_drag(model, &node, speed);
        const double next =
            real_clamp(plan_speed(&plan, &node), speed - model->brake * FORECAST_STEP_S,
                       speed + real_max(model->throttle - drag, -model->brake) * FORECAST_STEP_S);
        line_pos = lanes_advance(lanes, line_pos, plan.lane,
                                 real_max(0, speed + next) / 2 * FORECAST_STEP_S);
        speed = next;
        plan_ease(&plan, lanes, line_pos, speed, FORECAST_STEP_S);
        node = lanes_node(lanes, line_pos, plan.lane);
        stray = vec_step(vec_scale(stray, speed > 1 ? STRAY_KEPT : 1), drift, FORECAST_STEP_S);
        drift = vec_scale(drift, DRIFT_KEPT);
        forecast->at[step] = vec_add(node.at, stray);
    }
}
