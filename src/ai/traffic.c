#include "ai/traffic.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

#define HORIZON_S (FORECAST_STEPS * FORECAST_STEP_S)
/* Boxes are sought within this much driving of the point that the car will reach in a second. */
#define BOX_SEARCH_S 0.8
#define NEAR_M 14.0
/* A car that is behind by less than this is alongside, and is left room. */
#define ALONGSIDE_M 5.0
#define PLAYER_CLEARANCE_M 0.7
#define MOVER_CLEARANCE_M 2.0
#define PUDDLE_CLEARANCE_M 0.9
/* Slow enough to nudge past a car that blocks the road, and do it no harm. */
#define NUDGE_MPS 3.0

/* Costs, against 1 for being a whole lane away from the one that the driver likes. */
#define SWERVE_COST 0.4
#define CAR_COST 25.0
#define FOLLOWER_COST 8.0
#define MOVER_COST 120.0
#define PUDDLE_COST 20.0
#define BOX_COST 1.5
/* A meeting costs this share when it is gentle, and a whole share more for each HARD_HIT_MPS. */
#define TOUCH_HARM 0.25
#define HARD_HIT_MPS 10.0

enum { MOST_HAZARDS = 24, MOST_BOXES = 12 };

static const double lane_choices[] = {0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1, 1};

/* Ways to hold back, as shares of the present speed. */
static const struct {
    double share, cost;
} lifts[] = {{0.97, 1.6}, {0.85, 2.4}, {0.65, 3.6}, {0.35, 5}, {0, 6.5}};

/* The further off a meeting is, the less sure. */
static const double urgency[FORECAST_STEPS] = {1, 1, 0.85, 0.65, 0.45, 0.3, 0.18, 0.1};

struct hazard {
    struct forecast forecast;
    double reach; /* between centres */
    double cost;
    bool follower; /* no concern of a driver who stays in its lane */
};

struct choice {
    double goal, cap, cost;
    struct forecast forecast;
};

/* One driver's decision. */
struct scene {
    struct traffic *traffic;
    const struct world *world;
    int car;
    struct preference preference;
    struct lane_plan plan;
    vec2 position;
    double speed, range;
    double slowest; /* m/s that it may hold back to */
    struct hazard hazards[MOST_HAZARDS];
    int hazard_count;
    vec2 boxes[MOST_BOXES];
    int box_count;
    struct choice best;
};

void traffic_init(struct traffic *traffic, const struct track *track, const struct lanes *courses)
{
    *traffic = (struct traffic){.courses = courses};
    struct box *boxes = MEMORY_NEW(struct box, track->box_count);
    for (int i = 0; i < track->box_count; i++)
        boxes[i] = box_around(track->boxes[i], 0);
    spatial_grid_build(&traffic->boxes, boxes, track->box_count);
    free(boxes);
}

void traffic_free(struct traffic *traffic)
{
    spatial_grid_free(&traffic->boxes);
}

void traffic_announce(struct traffic *traffic, const struct world *world, int car,
                      const struct lane_plan *plan)
{
    traffic->predictions[car].plan = *plan;
    traffic->predictions[car].announced = world->tick + 1;
}

static struct lane_plan guess_plan(const struct lanes *lanes, const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    const double speed = world_speed(world, car);
    const double lane =
        lanes_lane_of(lanes, lanes_position_of(lanes, world, car), world->bodies[car].position);
    const double eager =
        state->command.throttle && !state->oil_ticks ? state->model->throttle / 2 : 0;
    const double cap = state->spin_ticks ? 0 : state->command.brake ? speed / 2 : speed + eager;
    return (struct lane_plan){.lane = lane, .goal = lane, .least = cap, .cap = cap};
}

static const struct forecast *foresee(struct traffic *traffic, const struct world *world, int car)
{
    struct prediction *prediction = &traffic->predictions[car];
    if (prediction->foreseen != world->tick + 1) {
        const struct lanes *lanes = &traffic->courses[car];
        const bool known =
            prediction->announced && world->tick < prediction->announced + THINK_TICKS;
        const struct lane_plan plan = known ? prediction->plan : guess_plan(lanes, world, car);
        plan_forecast(plan, lanes, world, car, &prediction->forecast);
        prediction->foreseen = world->tick + 1;
    }
    return &prediction->forecast;
}

static struct hazard *add_hazard(struct scene *scene, double radius, double cost)
{
    /* In a crush, the last place is shared. */
    scene->hazard_count = int_min(scene->hazard_count + 1, MOST_HAZARDS);
    struct hazard *hazard = &scene->hazards[scene->hazard_count - 1];
    hazard->reach = scene->world->bodies[scene->car].radius + radius;
    hazard->cost = cost;
    hazard->follower = false;
    return hazard;
}

static bool in_range(const struct scene *scene, vec2 point, double size)
{
    const vec2 gap = vec_sub(point, scene->position);
    return vec_dot(gap, gap) < (scene->range + size) * (scene->range + size);
}

/* How far the other car is ahead on the road, whichever lap it is on. */
static double lead_of(const struct world *world, int other, int car)
{
    const double laps =
        (world->progress[other].distance - world->progress[car].distance) / world->track->length;
    return (laps - int_round(laps)) * world->track->length;
}

static void notice_car(struct scene *scene, int other)
{
    const struct world *world = scene->world;
    const double lead = lead_of(world, other, scene->car);
    const double faster = world_speed(world, other) - scene->speed;
    const double closing = real_max(0, lead > 0 ? -faster : faster);
    const double gap = vec_distance(world->bodies[other].position, scene->position);
    if (gap > NEAR_M + closing * HORIZON_S || fabs(lead) > 2 * gap + NEAR_M)
        return;
    const double clearance =
        scene->preference.clearance + (other < world->rules.players ? PLAYER_CLEARANCE_M : 0);
    struct hazard *hazard = add_hazard(scene, world->bodies[other].radius + clearance,
                                       lead > 0 ? CAR_COST : FOLLOWER_COST);
    hazard->forecast = *foresee(scene->traffic, world, other);
    hazard->follower = lead < -ALONGSIDE_M;
}

static void notice_movers(struct scene *scene)
{
    const struct track_source *source = &scene->world->track->source;
    for (int i = 0; i < source->mover_count; i++) {
        const struct source_mover *mover = &source->movers[i];
        const struct segment run = {mover->from, mover->to};
        if (!in_range(scene, segment_nearest(run, scene->position), mover->radius))
            continue;
        struct hazard *hazard = add_hazard(scene, mover->radius + MOVER_CLEARANCE_M, MOVER_COST);
        for (int step = 0; step <= FORECAST_STEPS; step++)
            hazard->forecast.at[step] =
                mover_position(mover, scene->world->tick * TICK_S + step * FORECAST_STEP_S);
        scene->slowest = 0;
    }
}

static void notice_items(struct scene *scene)
{
    const struct world *world = scene->world;
    const vec2 velocity = world->bodies[scene->car].velocity;
    for (int i = 0; i < ITEM_PUDDLES; i++) {
        const struct puddle *puddle = &world->puddles[i];
        if (!puddle->present || !in_range(scene, puddle->at, 0) ||
            vec_dot(vec_sub(puddle->at, scene->position), velocity) < 0)
            continue;
        struct hazard *hazard =
            add_hazard(scene, ITEM_PUDDLE_RADIUS_M + PUDDLE_CLEARANCE_M, PUDDLE_COST);
        for (int step = 0; step <= FORECAST_STEPS; step++)
            hazard->forecast.at[step] = puddle->at;
    }
    if (world->slots[scene->car].item != ITEM_NONE)
        return;
    const struct box ahead =
        box_around(vec_add(scene->position, velocity), scene->speed * BOX_SEARCH_S);
    struct spatial_search near = spatial_grid_search(&scene->traffic->boxes, ahead);
    for (int i = spatial_grid_next(&near); i >= 0; i = spatial_grid_next(&near))
        if (item_box_present(world, i) && scene->box_count < MOST_BOXES)
            scene->boxes[scene->box_count++] = world->track->boxes[i];
}

static void notice(struct scene *scene)
{
    const struct world *world = scene->world;
    notice_movers(scene);
    if (world->progress[scene->car].car_state != CAR_RACING)
        return;
    for (int other = 0; other < world->car_count; other++)
        if (other != scene->car && world->progress[other].car_state == CAR_RACING)
            notice_car(scene, other);
    if (world->rules.items)
        notice_items(scene);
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

static double danger(const struct hazard *hazard, const struct forecast *own)
{
    const double reach = hazard->reach * hazard->reach;
    double sum = 0;
    vec2 before = vec_sub(hazard->forecast.at[0], own->at[0]);
    for (int step = 0; step < FORECAST_STEPS; step++) {
        const vec2 after = vec_sub(hazard->forecast.at[step + 1], own->at[step + 1]);
        const double square = nearest_square(before, after);
        if (square < reach) {
            const double depth = 1 - square / reach;
            const double force = vec_distance(before, after) / (FORECAST_STEP_S * HARD_HIT_MPS);
            sum += urgency[step] * depth * (TOUCH_HARM + force);
        }
        before = after;
    }
    return sum * hazard->cost;
}

static bool collects(const struct scene *scene, const struct forecast *own)
{
    const double reach = scene->world->bodies[scene->car].radius + ITEM_BOX_RADIUS_M / 4;
    for (int i = 0; i < scene->box_count; i++)
        for (int step = 0; step < FORECAST_STEPS; step++)
            if (nearest_square(vec_sub(scene->boxes[i], own->at[step]),
                               vec_sub(scene->boxes[i], own->at[step + 1])) < reach * reach)
                return true;
    return false;
}

static void consider(struct scene *scene, double goal, double cap, double cost)
{
    const double swerve = fabs(goal - scene->plan.goal);
    cost += fabs(goal - scene->preference.lane) + SWERVE_COST * swerve;
    if (cost >= scene->best.cost)
        return;
    struct lane_plan plan = scene->plan;
    plan.goal = goal;
    plan.cap = cap;
    struct forecast own;
    plan_forecast(plan, &scene->traffic->courses[scene->car], scene->world, scene->car, &own);
    if (scene->box_count && !collects(scene, &own))
        cost += BOX_COST;
    for (int i = 0; i < scene->hazard_count && cost < scene->best.cost; i++)
        if (swerve > 0 || !scene->hazards[i].follower)
            cost += danger(&scene->hazards[i], &own);
    if (cost < scene->best.cost)
        scene->best = (struct choice){goal, cap, cost, own};
}

/* The likeliest choices go first, so that most of the rest cost too much to need a forecast. */
static void choose(struct scene *scene)
{
    consider(scene, scene->plan.goal, skill_limit.top, 0);
    if (scene->preference.lane != scene->plan.goal)
        consider(scene, scene->preference.lane, skill_limit.top, 0);
    for (int i = 0; i < COUNT_OF(lane_choices); i++)
        if (lane_choices[i] != scene->plan.goal)
            consider(scene, lane_choices[i], skill_limit.top, 0);
    const double goals[] = {scene->plan.goal, scene->best.goal, -1, 1};
    for (int i = 0; i < COUNT_OF(lifts); i++) {
        const double cap = real_max(scene->speed * lifts[i].share, scene->slowest);
        for (int goal = 0; goal < COUNT_OF(goals); goal++)
            if (goal == 0 || goals[goal] != goals[0])
                consider(scene, goals[goal], cap, lifts[i].cost);
    }
}

void traffic_plan(struct traffic *traffic, const struct world *world, int car,
                  struct preference preference, struct lane_plan *plan)
{
    struct scene scene; /* too large to clear each time */
    scene.traffic = traffic;
    scene.world = world;
    scene.car = car;
    scene.preference = preference;
    scene.plan = *plan;
    scene.position = world->bodies[car].position;
    scene.speed = world_speed(world, car);
    scene.range = NEAR_M + scene.speed * HORIZON_S;
    scene.slowest = NUDGE_MPS;
    scene.hazard_count = scene.box_count = 0;
    scene.best = (struct choice){.goal = preference.lane, .cap = skill_limit.top, .cost = HUGE_VAL};
    notice(&scene);
    if (scene.hazard_count || scene.box_count) {
        choose(&scene);
        traffic->predictions[car].forecast = scene.best.forecast;
        traffic->predictions[car].foreseen = world->tick + 1;
    }
    plan->goal = scene.best.goal;
    plan->cap = scene.best.cap;
}
