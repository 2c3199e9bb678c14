#include "driftty/game/drift.h"

#include "driftty/game/world.h"

/* A slide charges nothing at the first angle, and at the full rate from the second. */
#define LEAST_SLIP_SINE 0.2 /* 12 degrees */
#define FULL_SLIP_SINE 0.53 /* 32 degrees */
#define FULL_SPEED_MPS 28.0

/* A car's slipstream is full for the first half of its length and width, and fades over the rest.
 */
#define SLIPSTREAM_LENGTH_M 50.0
#define SLIPSTREAM_HALF_WIDTH_M 7.0
#define SLIPSTREAM_LEAST_SPEED_MPS 20.0
/* Its effect lasts a while after a car pulls out, which is what carries the car past. */
#define SLIPSTREAM_RISE_PER_S 2.0
#define SLIPSTREAM_FALL_PER_S 1.0

bool boost_is_fitted(const struct world *world, int car)
{
    return world->cars[car].model->traits.has_boost && !modes[world->rules.mode].in_arena;
}

bool boost_is_ready(const struct car *car)
{
    return car->boost.charge >= BOOST_READY_CHARGE && !car->boost.burning && !car->spin_ticks &&
           !car->reversing;
}

void boost_fire(struct world *world, int car, struct events *events)
{
    struct boost *boost = &world->cars[car].boost;
    if (!boost_is_ready(&world->cars[car]) || world->progress[car].car_state != CAR_RACING)
        return;
    boost->burning = true;
    boost->fired++;
    events_add(events, EVENT_BOOST_FIRED, car, world->bodies[car].position, boost->charge);
}

/* From 0 to 1. Only a slide into the corner at hand counts, so weaving earns nothing. */
static double drift_quality(const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    const struct body *body = &world->bodies[car];
    if (!world->progress[car].gaining || state->wall_ticks || !drift_is_sliding(state, body))
        return 0;
    const double slide = car_slide(state, body);
    if (!corner_turns(world, car, slide < 0 ? 1 : -1))
        return 0;
    const double speed = world_speed(world, car);
    const double angle =
        (fabs(slide) / speed - LEAST_SLIP_SINE) / (FULL_SLIP_SINE - LEAST_SLIP_SINE);
    return real_clamp(angle, 0, 1) * real_min(speed / FULL_SPEED_MPS, 1);
}

void boost_update(struct world *world, int car, struct events *events)
{
    struct car *state = &world->cars[car];
    struct boost *boost = &state->boost;
    const double before = boost->charge;
    if (boost->burning) {
        boost->charge = real_approach(before, 0, TICK_S / state->model->boost.burn_time);
        boost->burning = boost->charge > 0 && !state->command.brake && !state->spin_ticks;
        return;
    }
    const double gain = drift_quality(world, car) * TICK_S / state->model->boost.charge_time;
    boost->charge = real_approach(before, 1, gain);
    if ((before < BOOST_READY_CHARGE && boost->charge >= BOOST_READY_CHARGE) ||
        (before < 1 && boost->charge == 1))
        events_add(events, EVENT_BOOST_READY, car, world->bodies[car].position, boost->charge);
}

void boost_lose(struct world *world, int car, struct events *events)
{
    struct boost *boost = &world->cars[car].boost;
    if (boost->charge >= BOOST_READY_CHARGE)
        events_add(events, EVENT_BOOST_LOST, car, world->bodies[car].position, boost->charge);
    *boost = (struct boost){.fired = boost->fired};
}

/* From 0 to 1. */
static double slipstream_behind(const struct world *world, int leader, int car)
{
    const struct body *ahead = &world->bodies[leader];
    const double lead = world->progress[leader].distance - world->progress[car].distance;
    if (lead <= 0 || lead > 2 * SLIPSTREAM_LENGTH_M ||
        world->progress[leader].car_state != CAR_RACING ||
        !levels_meet(ahead->level, world->bodies[car].level))
        return 0;
    const double speed = world_speed(world, leader);
    if (speed < SLIPSTREAM_LEAST_SPEED_MPS)
        return 0;
    const vec2 way = vec_scale(ahead->velocity, 1 / speed);
    const vec2 gap = vec_sub(ahead->position, world->bodies[car].position);
    const double behind = vec_dot(way, gap);
    if (behind <= 0 || vec_dot(way, world->bodies[car].velocity) < SLIPSTREAM_LEAST_SPEED_MPS)
        return 0;
    const double edge =
        real_max(behind / SLIPSTREAM_LENGTH_M, fabs(vec_cross(way, gap)) / SLIPSTREAM_HALF_WIDTH_M);
    return real_clamp(2 * (1 - edge), 0, 1);
}

void slipstream_update(struct world *world, int car)
{
    double strength = 0;
    for (int leader = 0; leader < world->car_count; leader++)
        strength = real_max(strength, slipstream_behind(world, leader, car));
    double *slipstream = &world->cars[car].slipstream;
    *slipstream = real_approach(
        *slipstream, strength,
        (strength > *slipstream ? SLIPSTREAM_RISE_PER_S : SLIPSTREAM_FALL_PER_S) * TICK_S);
}
