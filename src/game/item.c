#include "driftty/game/item.h"

#include "driftty/game/world.h"

#define THUNDER_KICK_MPS 9.0
#define DART_RADIUS_M 1.1
/* Oil lands behind the way that a car travels or, below this speed, the way that it faces. */
#define TRAVELLING_MPS 1.0
#define PUDDLE_GAP_M 0.5

enum {
    BOX_AWAY_TICKS = 4 * TICKS_PER_SECOND,
    ROULETTE_TICKS = TICKS_PER_SECOND * 9 / 10,
    THUNDER_TICKS = TICKS_PER_SECOND * 3 / 2,
    OIL_TICKS = 3 * TICKS_PER_SECOND,
    SPIN_TICKS = 2 * TICKS_PER_SECOND,
};

static void use_thunder(struct world *world, int car)
{
    struct body *body = &world->bodies[car];
    body->velocity = vec_step(body->velocity, world->cars[car].facing, THUNDER_KICK_MPS);
    world->cars[car].thunder_ticks = THUNDER_TICKS;
}

static void use_oil(struct world *world, int car)
{
    const struct body *body = &world->bodies[car];
    const vec2 travel = world_speed(world, car) > TRAVELLING_MPS ? vec_unit(body->velocity)
                                                                 : world->cars[car].facing;
    const double behind = body->radius + ITEM_PUDDLE_RADIUS_M + PUDDLE_GAP_M;
    const struct segment drop = {body->position, vec_step(body->position, travel, -behind)};
    const int gate = world->progress[car].gate;
    const vec2 at = vec_lerp(drop.a, drop.b, track_ray(world->track, gate, drop));
    world->puddles[world->next_puddle] =
        (struct puddle){true, at, car, track_gate_of(world->track, gate, at)};
    world->next_puddle = (world->next_puddle + 1) % ITEM_PUDDLES;
}

static void use_dart(struct world *world, int car)
{
    const struct body dart = {
        .position = world->bodies[car].position,
        .velocity = vec_scale(world->cars[car].facing, ITEM_DART_MPS),
        .radius = DART_RADIUS_M,
        .sensor = true,
    };
    const struct shot shot = {SHOT_DART, car, .gate = world->progress[car].gate};
    world_add_shot(world, shot, &dart);
}

static const struct {
    const char *name;
    void (*use)(struct world *world, int car);
} items[ITEMS] = {
    [ITEM_NONE] = {.name = ""},
    [ITEM_THUNDER] = {"Thunder", use_thunder},
    [ITEM_OIL] = {"Oil", use_oil},
    [ITEM_DART] = {"Dart", use_dart},
};

static bool touches(const struct world *world, int car, int gate, vec2 at, double radius)
{
    const vec2 gap = vec_sub(world->bodies[car].position, at);
    const double range = radius + world->bodies[car].radius;
    return vec_dot(gap, gap) < range * range &&
           track_same_level(world->track, world->progress[car].gate, gate);
}

static void pick_up(struct world *world, int car, struct events *events)
{
    const struct track *track = world->track;
    for (int box = 0; box < track->box_count; box++) {
        if (item_box_present(world, box) &&
            touches(world, car, track->box_gates[box], track->boxes[box], ITEM_BOX_RADIUS_M)) {
            const enum item item = (enum item)(1 + rng_below(&world->rng, ITEMS - 1));
            world->slots[car] = (struct slot){item, ROULETTE_TICKS};
            world->box_returns[box] = world->tick + BOX_AWAY_TICKS;
            events_add(events, EVENT_PICK_UP, car, track->boxes[box], 0);
            return;
        }
    }
}

/* A wall behind the car stops the oil short, which can leave it under the car that dropped it. */
static void run_over_puddles(struct world *world, int car, struct events *events)
{
    for (int i = 0; i < ITEM_PUDDLES; i++) {
        struct puddle *puddle = &world->puddles[i];
        if (!puddle->present)
            continue;
        const bool in_it = touches(world, car, puddle->gate, puddle->at, ITEM_PUDDLE_RADIUS_M);
        if (puddle->immune_car == car) {
            puddle->immune_car = in_it ? car : NO_CAR;
        } else if (in_it) {
            puddle->present = false;
            world->cars[car].oil_ticks = OIL_TICKS;
            events_add(events, EVENT_OILED, car, puddle->at, 0);
        }
    }
}

const char *item_name(enum item item)
{
    return items[item].name;
}

void item_use(struct world *world, int car, struct events *events)
{
    struct slot *slot = &world->slots[car];
    if (slot->item == ITEM_NONE || slot->roulette_ticks || world->cars[car].spin_ticks)
        return;
    items[slot->item].use(world, car);
    events_add(events, EVENT_ITEM_USED, car, world->bodies[car].position, slot->item);
    slot->item = ITEM_NONE;
}

void item_update(struct world *world, int car, struct events *events)
{
    struct slot *slot = &world->slots[car];
    if (slot->item == ITEM_NONE)
        pick_up(world, car, events);
    else if (slot->roulette_ticks && --slot->roulette_ticks == 0)
        events_add(events, EVENT_ITEM_READY, car, world->bodies[car].position, slot->item);
    run_over_puddles(world, car, events);
}

void item_dart_hit(struct world *world, int dart, int other, struct events *events)
{
    const int owner = world->shots[dart - WORLD_FIRST_SHOT].owner;
    if (other == owner)
        return;
    struct body *body = &world->bodies[dart];
    body->kind = BODY_ABSENT;
    if (other == SPACE_WALL || other >= WORLD_CARS) {
        events_add(events, EVENT_SHOT_BOUNCED, owner, body->position, 0);
    } else if (!world->cars[other].spin_ticks) {
        world->cars[other].spin_ticks = SPIN_TICKS;
        drift_lose(world, other, events);
        events_add(events, EVENT_SPUN, other, body->position, 0);
    }
}

bool item_box_present(const struct world *world, int box)
{
    return world->rules.items && world->tick >= world->box_returns[box];
}
