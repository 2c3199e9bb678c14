#include "driftty/ai/intent.h"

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

void intent_ease(struct lane_intent *intent, const struct course *course, struct place place,
                 double speed, double seconds)
{
    const double to_go = intent->goal - intent->lane;
    const double width = course_lane_width(course, place, intent->lane != 0 ? intent->lane : to_go);
    const double agility = car_agility(course->model, course->lines[LINE_RACING][place.node].grip);
    const double fastest =
        real_min(real_min(SIDESTEP_MPS, SIDESTEP_SHARE * speed), LANES_PER_S * width);
    const double wanted = agility * real_clamp(to_go * width * EASE_PER_S, -fastest, fastest);
    intent->sidestep = real_approach(intent->sidestep, wanted, agility * SIDESTEP_MPS2 * seconds);
    intent->lane = real_clamp(intent->lane + intent->sidestep * seconds / width, -1, 1);
}

void intent_forecast(struct lane_intent intent, const struct course *course,
                     const struct world *world, int car, struct forecast *forecast)
{
    const struct car_model *model = course->model;
    const struct body *body = &world->bodies[car];
    struct place place = course_place_of(course, world, car);
    struct node node = course_node(course, place, intent.lane);
    double speed = real_max(0, vec_dot(body->velocity, node.direction));
    vec2 stray = vec_sub(body->position, node.at);
    vec2 drift = vec_step(body->velocity, node.direction, -speed);
    drift = vec_step(drift, vec_right(node.direction), -intent.sidestep);
    forecast->at[0] = body->position;
    for (int step = 1; step <= FORECAST_STEPS; step++) {
        const double drag = line_drag(model, &node, speed);
        const double next =
            real_clamp(intent_speed(&intent, &node), speed - model->brake * FORECAST_STEP_S,
                       speed + real_max(model->throttle - drag, -model->brake) * FORECAST_STEP_S);
        place = course_advance(course, place, intent.lane,
                               real_max(0, speed + next) / 2 * FORECAST_STEP_S);
        speed = next;
        intent_ease(&intent, course, place, speed, FORECAST_STEP_S);
        node = course_node(course, place, intent.lane);
        stray = vec_step(vec_scale(stray, speed > 1 ? STRAY_KEPT : 1), drift, FORECAST_STEP_S);
        drift = vec_scale(drift, DRIFT_KEPT);
        forecast->at[step] = vec_add(node.at, stray);
    }
}
