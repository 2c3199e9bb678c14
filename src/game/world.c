#include "driftty/game/world.h"

#include <string.h>

#include "driftty/game/collision.h"
#include "driftty/track/query.h"
#include "game/rescue.h"

enum { WORLD_STREAM = 2 };

/* The rivals in a shuffled order, and the players behind them. */
static void form_grid(struct world *world)
{
    const struct rules *rules = &world->rules;
    int order[RULES_MAX_CARS] = {0};
    for (int slot = 0; slot < rules->cars; slot++)
        order[slot] = (slot + rules->players) % rules->cars;
    rng_shuffle(&world->rng, order, rules->cars - rules->players);
    for (int slot = 0; slot < rules->cars; slot++) {
        world_put_car(world, order[slot], world->track->grid[slot]);
        progress_start(world, order[slot]);
    }
    progress_rank(world);
}

static void place_movers(struct world *world)
{
    const struct track_source *source = &world->track->source;
    for (int i = 0; i < source->mover_count; i++)
        world->bodies[WORLD_FIRST_MOVER + i] = (struct body){
            .kind = BODY_KINEMATIC,
            .position = source->movers[i].from,
            .radius = source->movers[i].radius,
            .layer = LAYER_MOVER,
            .mask = LAYER_CAR | LAYER_SHOT,
        };
}

void world_init(struct world *world, const struct track *track, const struct rules *rules)
{
    memset(world, 0, sizeof *world);
    world->track = track;
    world->rules = *rules;
    for (int car = 0; car < WORLD_CARS; car++)
        world->cars[car].model = &car_models[CAR_CLASSIC];
}

void world_start(struct world *world, const struct track *track, const struct rules *rules)
{
    world_init(world, track, rules);
    world->rng = rng_make(rules->seed, WORLD_STREAM);
    place_movers(world);
    if (modes[rules->mode].has_hunters)
        pursuit_start(world);
    else
        form_grid(world);
}

void world_put_car(struct world *world, int car, struct pose pose)
{
    const struct car_model *model = world->cars[car].model;
    world->car_count = int_max(world->car_count, car + 1);
    world->bodies[car] = (struct body){
        .kind = BODY_DYNAMIC,
        .position = pose.at,
        .radius = model->radius,
        .inverse_mass = 1 / model->mass,
        .restitution = model->restitution,
        .layer = LAYER_CAR,
    };
    world->cars[car].wheel = 0;
    world->cars[car].reversing = false;
    car_face(&world->cars[car], pose.heading);
}

int world_add_shot(struct world *world, struct shot shot, const struct body *body)
{
    for (int i = 0; i < WORLD_SHOTS; i++) {
        const int entity = WORLD_FIRST_SHOT + i;
        if (world_has(world, entity))
            continue;
        struct body *placed = &world->bodies[entity];
        *placed = *body;
        placed->kind = BODY_DYNAMIC;
        placed->inverse_mass = 1;
        placed->layer = LAYER_SHOT;
        placed->mask = LAYER_CAR | LAYER_MOVER;
        world->shots[i] = shot;
        return entity;
    }
    return -1;
}

static void drive(struct world *world, int car, struct command command, struct events *events)
{
    if (command.buttons & COMMAND_RESCUE)
        rescue_car(world, car, events);
    if (command.buttons & COMMAND_USE)
        item_use(world, car, events);
    struct body *body = &world->bodies[car];
    world->cars[car].surface =
        track_surface(world->track, world->progress[car].gate, body->position);
    car_drive(&world->cars[car], body, command);
}

static void judge(struct world *world, struct events *events)
{
    world->over = true;
    for (int car = 0; car < world->car_count; car++) {
        progress_update(world, car, events);
        drift_update(world, car, events);
        if (world->progress[car].car_state != CAR_RACING)
            continue;
        world->over = false;
        if (world->rules.items)
            item_update(world, car, events);
    }
    progress_rank(world);
}

void world_step(struct world *world, const struct command *commands, struct events *events)
{
    const bool pursuit = modes[world->rules.mode].has_hunters;
    events->count = 0;
    const int to_go = COUNTDOWN_TICKS - world->tick++;
    if (to_go >= 0 && to_go % TICKS_PER_SECOND == 0) {
        const int seconds = to_go / TICKS_PER_SECOND;
        events_add(events, EVENT_COUNTDOWN, NO_CAR, vec(0, 0), seconds);
    }
    for (int car = 0; car < world->car_count; car++) {
        if (to_go > 0)
            world->cars[car].command = commands[car]; /* the engine revs; the car stands */
        else if (world_has(world, car))
            (pursuit ? pursuit_drive : drive)(world, car, commands[car], events);
    }
    collision_step(world, events);
    (pursuit ? pursuit_update : judge)(world, events);
}
