#include "driftty/game/world.h"

enum { SAME_CONTACT_TICKS = TICKS_PER_SECOND / 10 };

_Static_assert((int)WORLD_ENTITIES <= (int)SPACE_BODIES, "physics must hold every entity");
_Static_assert(WORLD_CARS <= 32, "a car's `touching` has a bit for each car");

static void steer_movers(struct world *world)
{
    const struct track_source *source = &world->track->source;
    for (int i = 0; i < source->mover_count; i++) {
        struct body *body = &world->bodies[WORLD_FIRST_MOVER + i];
        const vec2 goal = mover_position(&source->movers[i], world->tick * TICK_S);
        body->velocity = vec_scale(vec_sub(goal, body->position), TICKS_PER_SECOND);
    }
}

static void wall_contact(struct world *world, const struct contact *contact, struct events *events)
{
    struct car *car = &world->cars[contact->a];
    car_scrape(car->model, &world->bodies[contact->a], contact->normal, contact->speed);
    if (contact->speed > COLLISION_HIT_MPS) {
        if (!car->wall_ticks) {
            car->wall_hits += world->progress[contact->a].car_state == CAR_RACING;
            events_add(events, EVENT_WALL_HIT, contact->a, contact->point, contact->speed);
        }
        drift_lose(world, contact->a, events);
        boost_lose(world, contact->a, events);
        if (contact->a < world->rules.players)
            corner_wall_hit(world, contact->a, contact->normal, events);
    }
    car->wall_ticks = SAME_CONTACT_TICKS;
}

static void car_contact(struct world *world, int car, int other, const struct contact *contact,
                        uint32_t touched_before, struct events *events)
{
    struct car *state = &world->cars[car];
    const uint32_t bit = UINT32_C(1) << other;
    if (!((touched_before | state->touching) & bit) && contact->speed > COLLISION_HIT_MPS) {
        state->car_hits++;
        events_add(events, EVENT_CAR_HIT, car, contact->point, contact->speed);
    }
    state->touching |= bit;
}

/* Cars come before movers and movers before shots, so the order in a contact is known. */
static void handle_contact(struct world *world, const struct contact *contact,
                           const uint32_t *touched_before, struct events *events)
{
    const int a = contact->a;
    const int b = contact->b;
    if (a >= WORLD_FIRST_SHOT || b >= WORLD_FIRST_SHOT) {
        const int shot = a >= WORLD_FIRST_SHOT ? a : b, other = shot == a ? b : a;
        if (!world_has(world, shot))
            return;
        if (world->shots[shot - WORLD_FIRST_SHOT].kind == SHOT_BULLET)
            gun_shot_hit(world, shot, other, contact, events);
        else
            item_dart_hit(world, shot, other, events);
    } else if (b == SPACE_WALL || b >= WORLD_FIRST_MOVER) {
        wall_contact(world, contact, events);
    } else {
        car_contact(world, a, b, contact, touched_before[a], events);
        car_contact(world, b, a, contact, touched_before[b], events);
        if (modes[world->rules.mode].has_hunters)
            pursuit_car_contact(world, contact, events);
    }
}

/* The rest are absent for the whole race, and looking at them costs more than moving the cars. */
static int entities_in_use(const struct world *world)
{
    if (world->rules.items || modes[world->rules.mode].has_guns)
        return WORLD_ENTITIES;
    const int movers = world->track->source.mover_count;
    return movers > 0 ? WORLD_FIRST_MOVER + movers : world->car_count;
}

static void set_levels(struct world *world)
{
    const struct track *track = world->track;
    for (int car = 0; car < world->car_count; car++)
        world->bodies[car].level = track_level(track, world->progress[car].gate);
    for (int i = 0; i < WORLD_SHOTS; i++) {
        struct body *body = &world->bodies[WORLD_FIRST_SHOT + i];
        if (body->kind == BODY_ABSENT)
            continue;
        world->shots[i].gate = track_gate_of(track, world->shots[i].gate, body->position);
        body->level = track_level(track, world->shots[i].gate);
    }
}

void collision_step(struct world *world, struct events *events)
{
    uint32_t touched_before[WORLD_CARS] = {0};
    for (int i = 0; i < world->car_count; i++) {
        struct car *car = &world->cars[i];
        const bool solid = !car->no_collision_ticks && world->progress[i].car_state == CAR_RACING;
        world->bodies[i].mask = solid ? LAYER_CAR | LAYER_MOVER | LAYER_SHOT : LAYER_MOVER;
        if (modes[world->rules.mode].has_guns && i < world->rules.players)
            world->bodies[i].mask &= (uint8_t)~LAYER_SHOT;
        touched_before[i] = car->touching;
        car->touching = 0;
    }
    steer_movers(world);
    if (world->track->has_node_heights)
        set_levels(world);

    const struct track *track = world->track;
    const struct space space = {track->walls,           &track->wall_index, track->obstacles,
                                &track->obstacle_index, track->wall_levels, TRACK_GROUND_LEVEL};
    struct contacts contacts;
    space_step(&space, world->bodies, entities_in_use(world), TICK_S, &contacts);
    for (int i = 0; i < contacts.count; i++)
        handle_contact(world, &contacts.list[i], touched_before, events);
}
