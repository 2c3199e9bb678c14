#include "driftty/game/world.h"

#include <string.h>

#define RESCUE_MARGIN_M 0.4
#define RESCUE_CLEAR_AHEAD_M 8.0
/* A crest is felt over this much of the way ahead. */
#define CREST_M 10.0
/* A slower car is taken to go the way that it faces. */
#define TRAVELLING_MPS 0.5

enum { RESCUE_NO_COLLISION_TICKS = 2 * TICKS_PER_SECOND, RESCUE_AGAIN_TICKS = TICKS_PER_SECOND };
enum { WORLD_RNG_STREAM = 2 };

/* The rivals in a shuffled order, and the players behind them. */
static void form_grid(struct world *world)
{
    const struct rules *rules = &world->rules;
    const struct track *track = world->track;
    int order[RULES_MAX_CARS] = {0};
    for (int slot = 0; slot < rules->cars; slot++)
        order[slot] = (slot + rules->players) % rules->cars;
    rng_shuffle(&world->rng, order, rules->cars - rules->players);
    for (int slot = 0; slot < rules->cars; slot++) {
        world_put_car(world, order[slot], track->grid[slot]);
        struct progress *progress = &world->progress[order[slot]];
        progress->gate = track->grid_gates[slot] - track->gate_count;
        progress->distance = track_follow(track, &progress->gate, track->grid[slot].at);
        progress->furthest = progress->distance;
    }
    laps_rank(world);
}

static void add_movers(struct world *world)
{
    const struct track_source *source = &world->track->source;
    for (int i = 0; i < source->mover_count; i++)
        world->bodies[WORLD_FIRST_MOVER + i] = (struct body){
            .kind = BODY_KINEMATIC,
            .position = source->movers[i].from,
            .radius = source->movers[i].radius,
            .layer = LAYER_MOVER,
            .level = TRACK_GROUND_LEVEL,
            .mask = LAYER_CAR | LAYER_SHOT,
        };
}

void world_init(struct world *world, const struct track *track, const struct rules *rules)
{
    memset(world, 0, sizeof *world);
    world->track = track;
    world->rules = *rules;
    for (int car = 0; car < WORLD_CARS; car++)
        world->cars[car].model = &car_models[car < rules->cars ? rules->models[car] : CAR_CLASSIC];
}

void world_start(struct world *world, const struct track *track, const struct rules *rules)
{
    world_init(world, track, rules);
    world->rng = rng_make(rules->seed, WORLD_RNG_STREAM);
    add_movers(world);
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
        struct body *added = &world->bodies[entity];
        *added = *body;
        added->kind = BODY_DYNAMIC;
        added->inverse_mass = 1;
        added->layer = LAYER_SHOT;
        added->mask = LAYER_CAR | LAYER_MOVER;
        world->shots[i] = shot;
        return entity;
    }
    return -1;
}

static bool find_clear_pose(const struct track *track, int index, double radius, struct pose *pose)
{
    const struct gate *gate = track_gate(track, index);
    static const double lanes[] = {0, 0.35, -0.35, 0.7, -0.7}; /* fractions of the half width */
    for (int i = 0; i < COUNT_OF(lanes); i++) {
        const vec2 at =
            vec_step(gate->centre, vec_right(gate->forward), lanes[i] * gate->half_width);
        const struct segment ahead = {at, vec_step(at, gate->direction, RESCUE_CLEAR_AHEAD_M)};
        if (track_disc_fits(track, index, at, radius + RESCUE_MARGIN_M) &&
            track_ray(track, index, ahead) == 1) {
            *pose = (struct pose){at, trig_angle(gate->direction)};
            return true;
        }
    }
    return false;
}

/* Puts a lost car back on the road: at rest, facing the right way, and never further on. Does
 * nothing just after the last rescue, so that a held key rescues once. */
static void rescue_car(struct world *world, int car, struct events *events)
{
    const struct track *track = world->track;
    struct progress *progress = &world->progress[car];
    struct car *state = &world->cars[car];
    if (state->no_collision_ticks > RESCUE_NO_COLLISION_TICKS - RESCUE_AGAIN_TICKS ||
        state->spin_ticks)
        return;
    for (int back = 0; back < track->gate_count; back++) {
        struct pose pose;
        if (!find_clear_pose(track, progress->gate - back, state->model->radius, &pose))
            continue;
        drift_lose(world, car, events);
        boost_lose(world, car, events);
        world_put_car(world, car, pose);
        progress->gate -= back;
        progress->distance = track_follow(track, &progress->gate, pose.at);
        state->no_collision_ticks = RESCUE_NO_COLLISION_TICKS;
        state->rescues += progress->car_state == CAR_RACING;
        events_add(events, EVENT_RESCUE, car, pose.at, 0);
        return;
    }
}

void slope_update(struct world *world, int car)
{
    const struct track *track = world->track;
    if (!track_has_heights(track))
        return;
    struct car *state = &world->cars[car];
    const struct body *body = &world->bodies[car];
    const int gate = world->progress[car].gate;
    const double speed = world_speed(world, car);
    const vec2 way = speed > TRAVELLING_MPS ? vec_unit(body->velocity) : state->facing;
    const vec2 ahead = vec_step(body->position, way, CREST_M);
    const vec2 slope = track_slope(track, gate, body->position);
    const vec2 slope_ahead = track_slope(track, track_gate_of(track, gate, ahead), ahead);
    const double fall_per_m = vec_dot(vec_sub(slope, slope_ahead), way) / CREST_M;
    state->slope = vec_dot(slope, way);
    state->lightness = real_clamp(fall_per_m * speed * speed / CAR_GRAVITY_MPS2, 0, 1);
}

static void drive(struct world *world, int car, struct command command, struct events *events)
{
    if (command.buttons & COMMAND_RESCUE)
        rescue_car(world, car, events);
    if (command.buttons & COMMAND_USE)
        item_use(world, car, events);
    if (command.buttons & COMMAND_BOOST)
        boost_fire(world, car, events);
    struct body *body = &world->bodies[car];
    world->cars[car].surface =
        track_surface(world->track, world->progress[car].gate, body->position);
    slope_update(world, car);
    car_drive(&world->cars[car], body, command);
}

static void update_race(struct world *world, struct events *events)
{
    world->over = true;
    for (int car = 0; car < world->car_count; car++) {
        const struct car_traits *traits = &world->cars[car].model->traits;
        laps_update(world, car, events);
        drift_update(world, car, events);
        if (traits->has_boost)
            boost_update(world, car, events);
        if (traits->takes_slipstream)
            slipstream_update(world, car);
        if (world->progress[car].car_state != CAR_RACING)
            continue;
        world->over = false;
        if (car < world->rules.players && traits->has_corner_grades)
            corner_update(world, car, events);
        if (world->rules.items)
            item_update(world, car, events);
    }
    laps_rank(world);
    if (modes[world->rules.mode].has_knockouts)
        knockout_update(world, events);
}

void world_step_gearboxes(struct world *world)
{
    for (int car = 0; car < world->car_count; car++)
        gearbox_step(&world->gearboxes[car], &world->cars[car], &world->bodies[car]);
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
    (pursuit ? pursuit_update : update_race)(world, events);
    world_step_gearboxes(world);
}
