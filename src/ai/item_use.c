#include "ai/item_use.h"

#include "driftty/track/query.h"

#define THUNDER_GAIN_MPS 11.0
#define THUNDER_LEAST_GAIN_MPS 7.0
#define THUNDER_STEP_S 0.35
#define THUNDER_SLIDE_MPS 5.0
#define THUNDER_CLEAR_M 35.0
#define OIL_RANGE_M 35.0
#define DART_RANGE_M 75.0

/* Steps of THUNDER_STEP_S for which the road must take the speed, unless the driver is impatient.
 */
enum { THUNDER_STEPS = 3 };

struct moment {
    const struct lanes *lanes;
    const struct world *world;
    int car;
    const struct lane_plan *plan;
    bool impatient;
};

static bool is_target(const struct moment *moment, int other)
{
    const struct world *world = moment->world;
    return other != moment->car && world->progress[other].car_state == CAR_RACING;
}

/* Whether another car is in line with this one, up to `range` ahead, or behind if negative. */
static bool car_in_line(const struct moment *moment, double range)
{
    const struct body *body = &moment->world->bodies[moment->car];
    const vec2 travel = vec_unit(body->velocity);
    for (int other = 0; other < moment->world->car_count; other++) {
        const struct body *target = &moment->world->bodies[other];
        const vec2 gap = vec_sub(target->position, body->position);
        const double share = vec_dot(gap, travel) / range;
        if (is_target(moment, other) && share > 0 && share < 1 &&
            fabs(vec_cross(travel, gap)) < body->radius + target->radius)
            return true;
    }
    return false;
}

static bool thunder_pays(const struct moment *moment)
{
    const struct world *world = moment->world;
    const struct car *state = &world->cars[moment->car];
    const double lane = moment->plan->lane;
    const double boosted = world_speed(world, moment->car) +
                           (moment->impatient ? THUNDER_LEAST_GAIN_MPS : THUNDER_GAIN_MPS);
    if (state->oil_ticks || boosted > moment->plan->cap ||
        fabs(car_slide(state, &world->bodies[moment->car])) > THUNDER_SLIDE_MPS ||
        car_in_line(moment, THUNDER_CLEAR_M))
        return false;
    struct line_position line_pos = lanes_position_of(moment->lanes, world, moment->car);
    for (int steps = moment->impatient ? 1 : THUNDER_STEPS; steps > 0; steps--) {
        line_pos = lanes_advance(moment->lanes, line_pos, lane, boosted * THUNDER_STEP_S);
        if (lanes_node(moment->lanes, line_pos, lane).limit < boosted)
            return false;
    }
    return true;
}

static bool oil_pays(const struct moment *moment)
{
    return moment->impatient || car_in_line(moment, -OIL_RANGE_M);
}

static bool dart_would_hit(const struct world *world, int car, int other)
{
    const vec2 from = world->bodies[car].position;
    const vec2 flight = vec_scale(world->cars[car].facing, ITEM_DART_MPS);
    const vec2 gap = vec_sub(world->bodies[other].position, from);
    const vec2 closing = vec_sub(flight, world->bodies[other].velocity);
    const double seconds = vec_dot(gap, closing) / real_max(vec_dot(closing, closing), 1);
    return seconds > 0 && seconds * ITEM_DART_MPS < DART_RANGE_M &&
           vec_length(vec_step(gap, closing, -seconds)) < world->bodies[other].radius &&
           track_ray(world->track, (struct segment){from, vec_step(from, flight, seconds)}) == 1;
}

static bool dart_pays(const struct moment *moment)
{
    const struct world *world = moment->world;
    for (int other = 0; other < world->car_count; other++)
        if (is_target(moment, other) && !world->cars[other].spin_ticks &&
            !world->cars[other].no_collision_ticks && dart_would_hit(world, moment->car, other))
            return true;
    /* The leader has nobody to aim at, and would rather have something else. */
    return moment->impatient && world->progress[moment->car].place == 1;
}

bool item_use_now(const struct lanes *lanes, const struct world *world, int car,
                  const struct lane_plan *plan, bool impatient)
{
    static bool (*const pays[ITEMS])(const struct moment *moment) = {
        [ITEM_THUNDER] = thunder_pays,
        [ITEM_OIL] = oil_pays,
        [ITEM_DART] = dart_pays,
    };
    const enum item item = world->slots[car].item;
    return item != ITEM_NONE && pays[item](&(struct moment){lanes, world, car, plan, impatient});
}
