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
