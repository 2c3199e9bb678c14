#include "ai/lanes.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

/* A side line runs this far from the racing line, where there is space. */
#define SIDE_M 8.0
#define SIDE_SMOOTHING_M 13.0
/* The cosine of the sharpest angle at which a line is taken to cross a gate. */
#define SHARPEST_SLANT 0.6
#define OVERLAP_M 0.2
#define LEAST_LANE_WIDTH_M 1.0
/* A bend starts to count as tight at this radius, and is fully so at half of it. */
#define TIGHT_RADIUS_M 50.0
#define WEAVE_LENGTH_M 74.0
/* A bend of this radius is drift enough, and the weave fades out before it. */
#define WEAVE_RADIUS_M 40.0

#define EASE_PER_S 1.9
#define SIDESTEP_MPS 7.0
#define SIDESTEP_MPS2 14.0
/* Of the speed along the road. */
#define SIDESTEP_FRACTION 0.45
#define LANES_PER_S 1.2
/* The fractions of a car's offset and velocity off its lane that outlast a step of a forecast. */
#define OFFSET_KEPT 0.7
#define OFF_VELOCITY_KEPT 0.5

static double pull_for(double smoothing)
{
    return 1 / (smoothing * smoothing * smoothing * smoothing);
}

static double weave_at(const struct lanes *lanes, int index)
{
    const struct track *track = lanes->track;
    const struct gate *gate = &track->gates[index];
    const double waves = int_max(1, int_round(track->length / WEAVE_LENGTH_M));
    const double straightness = real_max(0, 1 - fabs(gate->curvature) * WEAVE_RADIUS_M);
    return lanes->skill.weave * straightness *
           trig_sin(TRIG_TURN * waves * gate->distance / track->length);
}

static struct crossing racing_crossing(const struct lanes *lanes, int gate)
{
    const struct gate_range range = lanes->gate_ranges[gate];
    const struct skill *skill = &lanes->skill;
    const double tightness =
        real_clamp(fabs(lanes->track->gates[gate].curvature) * TIGHT_RADIUS_M - 1, 0, 1);
    return (struct crossing){
        .range = range,
        .aim = (range.left + range.right) / 2 + (skill->weave > 0 ? weave_at(lanes, gate) : 0),
        .pull = pull_for(skill->smoothing) + tightness * pull_for(skill->bend_smoothing),
    };
}

static struct crossing side_crossing(const struct lanes *lanes, int index, enum line line)
{
    const struct gate *gate = &lanes->track->gates[index];
    const struct node *racing = &lanes->lines[LINE_RACING][index];
    const double offset = corridor_offset(gate, racing->at);
    const double apart =
        SIDE_M / real_max(vec_dot(racing->direction, gate->forward), SHARPEST_SLANT);
    const struct gate_range range = lanes->gate_ranges[index];
    const bool left = line == LINE_LEFT;
    return (struct crossing){
        .range = {left ? range.left : offset - OVERLAP_M, left ? offset + OVERLAP_M : range.right,
                  range.tight},
        .aim = real_clamp(left ? offset - apart : offset + apart, range.left, range.right),
        .pull = pull_for(SIDE_SMOOTHING_M),
    };
}

static void build_line(struct lanes *lanes, enum line line)
{
    const struct track *track = lanes->track;
    struct crossing *crossings = MEMORY_NEW(struct crossing, track->gate_count);
    for (int i = 0; i < track->gate_count; i++)
        crossings[i] =
            line == LINE_RACING ? racing_crossing(lanes, i) : side_crossing(lanes, i, line);
    struct node *nodes = lanes->lines[line] =
        line_new(track, lanes->model, crossings, &lanes->skill);
    free(crossings);
    /* Lines that were blended along the gates would kink wherever the gates start to fan out. */
    if (line != LINE_RACING) {
        lanes->lines[line] = line_abreast(nodes, lanes->lines[LINE_RACING], track->gate_count);
        free(nodes);
    }
}

void lanes_build(struct lanes *lanes, const struct track *track, const struct car_model *model,
                 enum difficulty difficulty, bool for_score)
{
    const struct skill skill = difficulty_skill(difficulty, model, for_score);
    *lanes = (struct lanes){track, model, skill, corridor_find(track, model, skill.margin), {0}};
    build_line(lanes, LINE_RACING);
    build_line(lanes, LINE_LEFT);
    build_line(lanes, LINE_RIGHT);
}

void lanes_free(struct lanes *lanes)
{
    free(lanes->gate_ranges);
    for (int line = 0; line < LINES; line++)
        free(lanes->lines[line]);
    *lanes = (struct lanes){0};
}

struct line_position lanes_position_of(const struct lanes *lanes, const struct world *world,
                                       int car)
{
    const int count = lanes->track->gate_count;
    return line_position_near(lanes->lines[LINE_RACING], count,
                              int_wrap(world->progress[car].gate, count),
                              world->bodies[car].position);
}

static const struct node *side_line(const struct lanes *lanes, double lane)
{
    return lanes->lines[lane < 0 ? LINE_LEFT : LINE_RIGHT];
}

struct line_position lanes_advance(const struct lanes *lanes, struct line_position along,
                                   double lane, double metres)
{
    const struct node *racing = lanes->lines[LINE_RACING];
    const struct node *side = side_line(lanes, lane);
    int node = along.node;
    double length = real_lerp(racing[node].length, side[node].length, fabs(lane));
    metres += along.fraction * length;
    while (metres >= length) {
        metres -= length;
        node = line_next(node, lanes->track->gate_count);
        length = real_lerp(racing[node].length, side[node].length, fabs(lane));
    }
    return (struct line_position){node, metres / length};
}

/* Blends the times that two speeds take, which leans to the slower as the bends do. */
static double blend_speeds(double a, double b, double fraction)
{
    return a * b / real_lerp(b, a, fraction);
}

struct node lanes_node(const struct lanes *lanes, struct line_position along, double lane)
{
    const struct node *racing = lanes->lines[LINE_RACING];
    const struct node *side = side_line(lanes, lane);
    const int next = line_next(along.node, lanes->track->gate_count);
    const struct node a = line_between(&racing[along.node], &racing[next], along.fraction);
    const struct node b = line_between(&side[along.node], &side[next], along.fraction);
    const double fraction = fabs(lane);
    struct node node = line_between(&a, &b, fraction);
    /* The longer of the two weighs more in the direction and curvature. */
    const double weight = fraction * b.length / node.length;
    node.direction = vec_lerp(a.direction, b.direction, weight);
    node.curvature = real_lerp(a.curvature, b.curvature, weight);
    node.speed = blend_speeds(a.speed, b.speed, fraction);
    node.limit = blend_speeds(a.limit, b.limit, fraction);
    return node;
}

double lanes_lane_width(const struct lanes *lanes, struct line_position along, double lane)
{
    const double width =
        line_offset(&lanes->lines[LINE_RACING][along.node], side_line(lanes, lane)[along.node].at);
    return real_max(fabs(width), LEAST_LANE_WIDTH_M);
}

double lanes_lane_of(const struct lanes *lanes, struct line_position along, vec2 point)
{
    const double right = line_offset(&lanes->lines[LINE_RACING][along.node], point);
    return real_clamp(right / lanes_lane_width(lanes, along, right), -1, 1);
}

double lanes_lane_of_car(const struct lanes *lanes, const struct world *world, int car)
{
    return lanes_lane_of(lanes, lanes_position_of(lanes, world, car), world->bodies[car].position);
}

double lanes_outside(const struct lanes *lanes, const struct world *world, int car)
{
    const int gate = int_wrap(world->progress[car].gate, lanes->track->gate_count);
    const double offset = corridor_offset(&lanes->track->gates[gate], world->bodies[car].position);
    return real_max(lanes->gate_ranges[gate].left - offset,
                    offset - lanes->gate_ranges[gate].right);
}

void lanes_ease_plan(struct lane_plan *plan, const struct lanes *lanes, struct line_position along,
                     double speed, double seconds)
{
    const double to_go = plan->goal - plan->lane;
    const double width = lanes_lane_width(lanes, along, plan->lane != 0 ? plan->lane : to_go);
    const double grip =
        lanes->lines[LINE_RACING][along.node].grip * car_grip_fraction(lanes->model, speed);
    const double agility = lanes->skill.sidestep * car_agility(lanes->model, grip);
    const double fastest =
        real_min(real_min(SIDESTEP_MPS, SIDESTEP_FRACTION * speed), LANES_PER_S * width);
    const double wanted = agility * real_clamp(to_go * width * EASE_PER_S, -fastest, fastest);
    plan->sidestep = real_approach(plan->sidestep, wanted, agility * SIDESTEP_MPS2 * seconds);
    plan->lane = real_clamp(plan->lane + plan->sidestep * seconds / width, -1, 1);
}

void lanes_forecast(struct lane_plan plan, const struct lanes *lanes, const struct world *world,
                    int car, struct forecast *forecast)
{
    const struct car_model *model = lanes->model;
    const struct body *body = &world->bodies[car];
    struct line_position along = lanes_position_of(lanes, world, car);
    struct node node = lanes_node(lanes, along, plan.lane);
    double speed = real_max(0, vec_dot(body->velocity, node.direction));
    vec2 offset = vec_sub(body->position, node.at);
    vec2 off_velocity = vec_step(body->velocity, node.direction, -speed);
    off_velocity = vec_step(off_velocity, vec_right(node.direction), -plan.sidestep);
    const double push = model->throttle + (world->cars[car].boost.burning ? model->boost.push : 0);
    forecast->at[0] = body->position;
    for (int step = 1; step <= FORECAST_STEPS; step++) {
        const double drag = line_drag(model, &node, speed);
        const double next =
            real_clamp(lanes_plan_speed(&plan, &node), speed - model->brake * FORECAST_STEP_S,
                       speed + real_max(push - drag, -model->brake) * FORECAST_STEP_S);
        along =
            lanes_advance(lanes, along, plan.lane, real_max(0, speed + next) / 2 * FORECAST_STEP_S);
        speed = next;
        lanes_ease_plan(&plan, lanes, along, speed, FORECAST_STEP_S);
        node = lanes_node(lanes, along, plan.lane);
        offset =
            vec_step(vec_scale(offset, speed > 1 ? OFFSET_KEPT : 1), off_velocity, FORECAST_STEP_S);
        off_velocity = vec_scale(off_velocity, OFF_VELOCITY_KEPT);
        forecast->at[step] = vec_add(node.at, offset);
    }
}
