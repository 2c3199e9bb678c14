#include "driftty/game/drift.h"

#include "driftty/game/world.h"

#define MIN_SPEED_MPS 12.0
#define MIN_SLIP_SINE 0.17364817766693033 /* 10 degrees */
#define POINTS_PER_METRE_SIDEWAYS 10.0
/* Below this pace along the road, points shrink with its square and the multiplier decays.
 * Otherwise a slow weave, which lasts longer, would outscore a fast lap. */
#define FULL_PACE_MPS 28.0
#define COMBO_PER_S 0.6
#define COMBO_PER_LINK 0.25
/* Half a step into the top multiplier, so that a moment of decay does not lose it. */
#define MAX_COMBO (DRIFT_MAX_MULTIPLIER - 0.5)
#define DECAY_PER_S 0.5
#define DECAY_BELOW_MPS 22.0

/* A slide that starts within this time of the last one continues its chain. */
enum { LINK_TICKS = TICKS_PER_SECOND * 4 / 5, SHORTEST_LINK_TICKS = TICKS_PER_SECOND / 20 };

bool drift_is_sliding(const struct car *car, const struct body *body)
{
    const double speed = vec_length(body->velocity);
    return speed > MIN_SPEED_MPS && fabs(car_slide(car, body)) > speed * MIN_SLIP_SINE &&
           !car->spin_ticks && !car->reversing;
}

int drift_multiplier(const struct drift *drift)
{
    return 1 + int_floor(drift->combo);
}

static void update_combo(struct drift *drift, double pace)
{
    if (pace < DECAY_BELOW_MPS) {
        drift->combo -= DECAY_PER_S * TICK_S;
    } else {
        const bool linked = drift->chain > 0 && drift->straight_ticks >= SHORTEST_LINK_TICKS;
        drift->combo += COMBO_PER_S * TICK_S + (linked ? COMBO_PER_LINK : 0);
    }
    drift->combo = real_clamp(drift->combo, 0, MAX_COMBO);
}

static void add_points(struct world *world, int car, struct events *events)
{
    struct drift *drift = &world->drifts[car];
    const struct body *body = &world->bodies[car];
    const vec2 road = track_gate(world->track, world->progress[car].gate)->direction;
    const double pace = vec_dot(body->velocity, road);
    const int before = drift_multiplier(drift);
    update_combo(drift, pace);
    const int multiplier = drift_multiplier(drift);
    if (multiplier > before)
        events_add(events, EVENT_CHAIN_UP, car, body->position, multiplier);

    const double fraction = real_clamp(pace / FULL_PACE_MPS, 0, 1);
    const double sideways = fabs(car_slide(&world->cars[car], body)) * TICK_S;
    drift->chain += sideways * POINTS_PER_METRE_SIDEWAYS * fraction * fraction * multiplier;
    drift->straight_ticks = 0;
}

/* Returns the points that were at stake. */
static int end_chain(struct world *world, int car, enum event_kind kind, struct events *events)
{
    struct drift *drift = &world->drifts[car];
    const int points = int_floor(drift->chain);
    *drift = (struct drift){.score = drift->score};
    if (points > 0)
        events_add(events, kind, car, world->bodies[car].position, points);
    return points;
}

void drift_update(struct world *world, int car, struct events *events)
{
    struct drift *drift = &world->drifts[car];
    const struct car *state = &world->cars[car];
    if (world->progress[car].gaining && world->progress[car].car_state == CAR_RACING &&
        !state->wall_ticks && drift_is_sliding(state, &world->bodies[car]))
        add_points(world, car, events);
    else if (drift->chain > 0 && ++drift->straight_ticks >= LINK_TICKS)
        drift_bank(world, car, events);
}

void drift_bank(struct world *world, int car, struct events *events)
{
    const int points = end_chain(world, car, EVENT_CHAIN_BANKED, events);
    world->drifts[car].score += points;
}

void drift_lose(struct world *world, int car, struct events *events)
{
    end_chain(world, car, EVENT_CHAIN_LOST, events);
}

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
