#include "ai/tactics.h"

#define THUNDER_GAIN_MPS 11.0
#define THUNDER_LEAST_GAIN_MPS 7.0
#define THUNDER_STEP_S 0.35
#define THUNDER_SLIDE_MPS 5.0
#define THUNDER_CLEAR_M 35.0
#define OIL_RANGE_M 35.0
#define DART_RANGE_M 75.0

/* Steps of THUNDER_STEP_S for which the road must allow the speed; 1 for an impatient driver. */
enum { THUNDER_STEPS = 3 };

static bool is_target(const struct world *world, int car, int other)
{
    return other != car && world->progress[other].car_state == CAR_RACING &&
           levels_meet(world->bodies[other].level, world->bodies[car].level);
}

/* Whether another car is in line with this one, up to `range` ahead, or behind if negative. */
static bool car_in_line(const struct world *world, int car, double range)
{
    const struct body *body = &world->bodies[car];
    const vec2 travel = vec_unit(body->velocity);
    for (int other = 0; other < world->car_count; other++) {
        const struct body *target = &world->bodies[other];
        const vec2 gap = vec_sub(target->position, body->position);
        const double fraction = vec_dot(gap, travel) / range;
        if (is_target(world, car, other) && fraction > 0 && fraction < 1 &&
            fabs(vec_cross(travel, gap)) < body->radius + target->radius)
            return true;
    }
    return false;
}

static bool should_use_thunder(const struct lanes *lanes, const struct world *world, int car,
                               const struct lane_plan *plan, bool impatient)
{
    const struct car *state = &world->cars[car];
    const double with_thunder =
        world_speed(world, car) + (impatient ? THUNDER_LEAST_GAIN_MPS : THUNDER_GAIN_MPS);
    if (state->oil_ticks || with_thunder > plan->cap ||
        fabs(car_slide(state, &world->bodies[car])) > THUNDER_SLIDE_MPS ||
        car_in_line(world, car, THUNDER_CLEAR_M))
        return false;
    struct line_position along = lanes_position_of(lanes, world, car);
    for (int steps = impatient ? 1 : THUNDER_STEPS; steps > 0; steps--) {
        along = lanes_advance(lanes, along, plan->lane, with_thunder * THUNDER_STEP_S);
        if (lanes_node(lanes, along, plan->lane).limit < with_thunder)
            return false;
    }
    return true;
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
           track_ray(world->track, world->progress[car].gate,
                     (struct segment){from, vec_step(from, flight, seconds)}) == 1;
}

static bool should_use_dart(const struct world *world, int car, bool impatient)
{
    for (int other = 0; other < world->car_count; other++)
        if (is_target(world, car, other) && !world->cars[other].spin_ticks &&
            !world->cars[other].no_collision_ticks && dart_would_hit(world, car, other))
            return true;
    /* The leader has nobody to aim at, and would rather have something else. */
    return impatient && world->progress[car].place == 1;
}

bool item_use_now(const struct lanes *lanes, const struct world *world, int car,
                  const struct lane_plan *plan, bool impatient)
{
    switch (world->slots[car].item) {
    case ITEM_THUNDER:
        return should_use_thunder(lanes, world, car, plan, impatient);
    case ITEM_OIL:
        return impatient || car_in_line(world, car, -OIL_RANGE_M);
    case ITEM_DART:
        return should_use_dart(world, car, impatient);
    default:
        return false;
    }
}
