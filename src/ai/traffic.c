#include "ai/traffic.h"

#include "driftty/base/memory.h"

#define HORIZON_S (FORECAST_STEPS * FORECAST_STEP_S)
/* Boxes are sought within this much driving of the point that the car will reach in a second. */
#define BOX_SEARCH_S 0.8
#define NEAR_M 14.0
/* A car that is behind by less than this is alongside, and is given space. */
#define ALONGSIDE_M 5.0
#define PLAYER_CLEARANCE_M 0.7
#define MOVER_CLEARANCE_M 2.0
#define PUDDLE_CLEARANCE_M 0.9
/* Slow enough to nudge past a car that blocks the road, and do it no harm. */
#define NUDGE_MPS 3.0
/* A queue that reaches round a short lap has no front, and everyone in it would wait for ever. So a
 * driver who has been held below this speed for too long presses on, a little more each second. */
#define QUEUE_MPS 10.0
#define QUEUE_M_PER_CAR 12.0
#define QUEUE_PATIENCE_S 3.0
#define QUEUE_PRESSING_MPS2 2.0
#define QUEUE_FORGOTTEN_FRACTION 0.1

/* Costs, against 1 for being a whole lane away from the one that the driver prefers. */
#define SWERVE_COST 0.4
#define CAR_COST 25.0
#define FOLLOWER_COST 8.0
#define MOVER_COST 120.0
#define PUDDLE_COST 20.0
#define BOX_COST 1.5
/* For each m/s that a lane would make it give up, this far ahead and going this much faster. */
#define SLOW_LANE_COST 0.7
#define SLOW_LANE_AHEAD_S 0.6
#define SLOW_LANE_GAIN_MPS 5.0
/* A collision costs this fraction when it is gentle, and a whole fraction more for each
 * HARD_HIT_MPS. */
#define TOUCH_COST_FRACTION 0.25
#define HARD_HIT_MPS 10.0

enum { MOST_HAZARDS = 24, MOST_BOXES = 12 };

static const double lane_choices[] = {0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1, 1};

/* Ways to slow down, as fractions of the present speed. */
static const struct {
    double fraction, cost;
} slowdowns[] = {{0.97, 1.6}, {0.85, 2.4}, {0.65, 3.6}, {0.35, 5}, {0, 6.5}};

/* The further off a collision is, the less certain. */
static const double step_weights[FORECAST_STEPS] = {1, 1, 0.85, 0.65, 0.45, 0.3, 0.18, 0.1};

struct hazard {
    struct forecast forecast;
    double contact_distance; /* between centres */
    double cost;
    bool follower; /* no concern of a driver who stays in its lane */
};

struct choice {
    double goal, cap, cost;
    struct forecast forecast;
};

/* What one driver weighs in choosing a lane and a speed, and its best choice so far. */
struct decision {
    struct traffic *traffic;
    const struct world *world;
    int car;
    struct preference preference;
    struct lane_plan plan;
    vec2 position;
    double speed, range;
    double slowest, top; /* m/s that it may slow to, and that it can reach */
    struct hazard hazards[MOST_HAZARDS];
    int hazard_count;
    vec2 boxes[MOST_BOXES];
    int box_count;
    struct choice best;
};

void traffic_init(struct traffic *traffic, const struct track *track, const struct lanes *lanes)
{
    *traffic = (struct traffic){.lanes = lanes};
    struct box *boxes = MEMORY_NEW(struct box, track->box_count);
    for (int i = 0; i < track->box_count; i++)
        boxes[i] = box_around(track->boxes[i], 0);
    spatial_grid_build(&traffic->boxes, boxes, track->box_count);
}

void traffic_free(struct traffic *traffic)
{
    spatial_grid_free(&traffic->boxes);
}

void traffic_announce(struct traffic *traffic, const struct world *world, int car,
                      const struct lane_plan *plan)
{
    traffic->expected[car].plan = *plan;
    traffic->expected[car].plan_tick = world->tick + 1;
}

static struct lane_plan guess_plan(const struct lanes *lanes, const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    const double speed = world_speed(world, car);
    const double lane = lanes_lane_of_car(lanes, world, car);
    const double gain =
        state->command.throttle && !state->oil_ticks ? state->model->throttle / 2 : 0;
    const double cap = state->spin_ticks ? 0 : state->command.brake ? speed / 2 : speed + gain;
    return (struct lane_plan){.lane = lane, .goal = lane, .least = cap, .cap = cap};
}

static const struct forecast *forecast_of(struct traffic *traffic, const struct world *world,
                                          int car)
{
    struct expected_motion *motion = &traffic->expected[car];
    if (motion->forecast_tick != world->tick + 1) {
        const struct lanes *lanes = &traffic->lanes[car];
        const bool known = motion->plan_tick && world->tick < motion->plan_tick + THINK_TICKS;
        const struct lane_plan plan = known ? motion->plan : guess_plan(lanes, world, car);
        lanes_forecast(plan, lanes, world, car, &motion->forecast);
        motion->forecast_tick = world->tick + 1;
    }
    return &motion->forecast;
}

static struct hazard *add_hazard(struct decision *decision, double radius, double cost)
{
    /* When the list is full, its last entry is overwritten. */
    decision->hazard_count = int_min(decision->hazard_count + 1, MOST_HAZARDS);
    struct hazard *hazard = &decision->hazards[decision->hazard_count - 1];
    hazard->contact_distance = decision->world->bodies[decision->car].radius + radius;
    hazard->cost = cost;
    hazard->follower = false;
    return hazard;
}

static bool in_range(const struct decision *decision, vec2 point, double size)
{
    const vec2 gap = vec_sub(point, decision->position);
    return vec_dot(gap, gap) < (decision->range + size) * (decision->range + size);
}

static bool on_own_level(const struct decision *decision, int gate)
{
    const struct world *world = decision->world;
    return track_same_level(world->track, world->progress[decision->car].gate, gate);
}

/* Whether the car will be on a deck when it has come as far as the point. */
static bool passes_over(const struct decision *decision, vec2 point)
{
    const struct world *world = decision->world;
    const double distance =
        world->progress[decision->car].distance + vec_distance(point, decision->position);
    return track_is_deck(world->track, track_spot_at(world->track, distance).gate);
}

/* How far the other car is ahead on the road, whichever lap it is on. */
static double lead_of(const struct world *world, int other, int car)
{
    const double laps =
        (world->progress[other].distance - world->progress[car].distance) / world->track->length;
    return (laps - int_round(laps)) * world->track->length;
}

static void check_car(struct decision *decision, int other)
{
    const struct world *world = decision->world;
    const double lead = lead_of(world, other, decision->car);
    const double faster = world_speed(world, other) - decision->speed;
    const double closing = real_max(0, lead > 0 ? -faster : faster);
    const double gap = vec_distance(world->bodies[other].position, decision->position);
    if (gap > NEAR_M + closing * HORIZON_S || fabs(lead) > 2 * gap + NEAR_M)
        return;
    if (decision->preference.blocking && lead < -ALONGSIDE_M)
        return;
    const double clearance =
        decision->preference.clearance + (other < world->rules.players ? PLAYER_CLEARANCE_M : 0);
    struct hazard *hazard = add_hazard(decision, world->bodies[other].radius + clearance,
                                       lead > 0 ? CAR_COST : FOLLOWER_COST);
    hazard->forecast = *forecast_of(decision->traffic, world, other);
    hazard->follower = lead < -ALONGSIDE_M;
}

static void check_movers(struct decision *decision)
{
    const struct track_source *source = &decision->world->track->source;
    for (int i = 0; i < source->mover_count; i++) {
        const struct source_mover *mover = &source->movers[i];
        const struct segment run = {mover->from, mover->to};
        const vec2 nearest = segment_nearest(run, decision->position);
        if (!in_range(decision, nearest, mover->radius) || passes_over(decision, nearest))
            continue;
        struct hazard *hazard = add_hazard(decision, mover->radius + MOVER_CLEARANCE_M, MOVER_COST);
        for (int step = 0; step <= FORECAST_STEPS; step++)
            hazard->forecast.at[step] =
                mover_position(mover, decision->world->tick * TICK_S + step * FORECAST_STEP_S);
        decision->slowest = 0;
    }
}

static void check_items(struct decision *decision)
{
    const struct world *world = decision->world;
    const vec2 velocity = world->bodies[decision->car].velocity;
    for (int i = 0; i < ITEM_PUDDLES; i++) {
        const struct puddle *puddle = &world->puddles[i];
        if (!puddle->present || !in_range(decision, puddle->at, 0) ||
            !on_own_level(decision, puddle->gate) ||
            vec_dot(vec_sub(puddle->at, decision->position), velocity) < 0)
            continue;
        struct hazard *hazard =
            add_hazard(decision, ITEM_PUDDLE_RADIUS_M + PUDDLE_CLEARANCE_M, PUDDLE_COST);
        for (int step = 0; step <= FORECAST_STEPS; step++)
            hazard->forecast.at[step] = puddle->at;
    }
    if (world->slots[decision->car].item != ITEM_NONE)
        return;
    const struct box ahead =
        box_around(vec_add(decision->position, velocity), decision->speed * BOX_SEARCH_S);
    FOR_EACH_NEAR (i, &decision->traffic->boxes, ahead)
        if (item_box_present(world, i) && decision->box_count < MOST_BOXES &&
            on_own_level(decision, world->track->box_gates[i]))
            decision->boxes[decision->box_count++] = world->track->boxes[i];
}

static void find_hazards(struct decision *decision)
{
    const struct world *world = decision->world;
    check_movers(decision);
    if (world->progress[decision->car].car_state != CAR_RACING)
        return;
    for (int other = 0; other < world->car_count; other++)
        if (other != decision->car && world->progress[other].car_state == CAR_RACING &&
            on_own_level(decision, world->progress[other].gate))
            check_car(decision, other);
    if (world->rules.items)
        check_items(decision);
}

/* The square of the least distance between two things whose gap changes steadily. */
static double nearest_square(vec2 before, vec2 after)
{
    const vec2 change = vec_sub(after, before);
    const double closing = -vec_dot(before, change);
    if (closing <= 0)
        return vec_dot(after, after);
    const double square = vec_dot(change, change);
    return closing >= square ? vec_dot(after, after)
                             : vec_dot(before, before) - closing * closing / square;
}

static double hazard_cost(const struct hazard *hazard, const struct forecast *own)
{
    const double contact_distance = hazard->contact_distance * hazard->contact_distance;
    double sum = 0;
    vec2 before = vec_sub(hazard->forecast.at[0], own->at[0]);
    for (int step = 0; step < FORECAST_STEPS; step++) {
        const vec2 after = vec_sub(hazard->forecast.at[step + 1], own->at[step + 1]);
        const double square = nearest_square(before, after);
        if (square < contact_distance) {
            const double depth = 1 - square / contact_distance;
            const double force = vec_distance(before, after) / (FORECAST_STEP_S * HARD_HIT_MPS);
            sum += step_weights[step] * depth * (TOUCH_COST_FRACTION + force);
        }
        before = after;
    }
    return sum * hazard->cost;
}

static bool collects(const struct decision *decision, const struct forecast *own)
{
    const double contact_distance =
        decision->world->bodies[decision->car].radius + ITEM_BOX_RADIUS_M / 4;
    for (int i = 0; i < decision->box_count; i++)
        for (int step = 0; step < FORECAST_STEPS; step++)
            if (nearest_square(vec_sub(decision->boxes[i], own->at[step]),
                               vec_sub(decision->boxes[i], own->at[step + 1])) <
                contact_distance * contact_distance)
                return true;
    return false;
}

/* Where grip fades, a car that moves to a tighter lane at speed cannot hold it. */
static double slow_lane_cost(const struct decision *decision, double goal)
{
    const struct lanes *lanes = &decision->traffic->lanes[decision->car];
    if (lanes->model->fade.loss == 0)
        return 0;
    const struct line_position here = lanes_position_of(lanes, decision->world, decision->car);
    const struct line_position ahead =
        lanes_advance(lanes, here, goal, decision->speed * SLOW_LANE_AHEAD_S);
    const double speed = real_min(decision->speed + SLOW_LANE_GAIN_MPS,
                                  lanes_node(lanes, ahead, decision->plan.lane).limit);
    return SLOW_LANE_COST * real_max(0, speed - lanes_node(lanes, ahead, goal).limit);
}

static void consider(struct decision *decision, double goal, double cap, double cost)
{
    const double swerve = fabs(goal - decision->plan.goal);
    cost += fabs(goal - decision->preference.lane) + SWERVE_COST * swerve;
    if (cost < decision->best.cost)
        cost += slow_lane_cost(decision, goal);
    if (cost >= decision->best.cost)
        return;
    struct lane_plan plan = decision->plan;
    plan.goal = goal;
    plan.cap = cap;
    struct forecast own;
    lanes_forecast(plan, &decision->traffic->lanes[decision->car], decision->world, decision->car,
                   &own);
    if (decision->box_count && !collects(decision, &own))
        cost += BOX_COST;
    for (int i = 0; i < decision->hazard_count && cost < decision->best.cost; i++)
        if (swerve > 0 || !decision->hazards[i].follower)
            cost += hazard_cost(&decision->hazards[i], &own);
    if (cost < decision->best.cost)
        decision->best = (struct choice){goal, cap, cost, own};
}

/* The likeliest choices go first, so that most of the rest cost too much to need a forecast. */
static void choose(struct decision *decision)
{
    consider(decision, decision->plan.goal, decision->top, 0);
    if (decision->preference.lane != decision->plan.goal)
        consider(decision, decision->preference.lane, decision->top, 0);
    for (int i = 0; i < COUNT_OF(lane_choices); i++)
        if (lane_choices[i] != decision->plan.goal)
            consider(decision, lane_choices[i], decision->top, 0);
    const double goals[] = {decision->plan.goal, decision->best.goal, -1, 1};
    for (int i = 0; i < COUNT_OF(slowdowns); i++) {
        const double cap = real_max(decision->speed * slowdowns[i].fraction, decision->slowest);
        for (int goal = 0; goal < COUNT_OF(goals); goal++)
            if (goal == 0 || goals[goal] != goals[0])
                consider(decision, goals[goal], cap, slowdowns[i].cost);
    }
}

void traffic_plan(struct traffic *traffic, const struct world *world, int car,
                  struct preference preference, struct lane_plan *plan)
{
    struct decision decision; /* too large to clear each time */
    decision.traffic = traffic;
    decision.world = world;
    decision.car = car;
    decision.preference = preference;
    decision.plan = *plan;
    decision.position = world->bodies[car].position;
    decision.speed = world_speed(world, car);
    decision.range = NEAR_M + decision.speed * HORIZON_S;
    const double pressing = (traffic->queued[car] - QUEUE_PATIENCE_S) * QUEUE_PRESSING_MPS2;
    decision.slowest = real_clamp(NUDGE_MPS + pressing, NUDGE_MPS, QUEUE_MPS);
    decision.top = traffic->lanes[car].skill.physical.top;
    decision.hazard_count = decision.box_count = 0;
    decision.best = (struct choice){.goal = preference.lane, .cap = decision.top, .cost = HUGE_VAL};
    find_hazards(&decision);
    if (decision.hazard_count || decision.box_count) {
        choose(&decision);
        traffic->expected[car].forecast = decision.best.forecast;
        traffic->expected[car].forecast_tick = world->tick + 1;
    }
    plan->goal = decision.best.goal;
    plan->cap = decision.best.cap;
    const bool queuing = plan->cap < QUEUE_MPS && decision.slowest > 0 &&
                         world->track->length < QUEUE_M_PER_CAR * world->car_count;
    traffic->queued[car] =
        real_max(0, traffic->queued[car] + PLAN_S * (queuing ? 1 : -QUEUE_FORGOTTEN_FRACTION));
}
