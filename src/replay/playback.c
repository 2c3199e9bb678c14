#include "driftty/replay/replay.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

/* A replay may hold any numbers: a position is kept this near the track, and a value this small. */
#define MARGIN_M 200.0
#define LARGEST_VALUE 1e8

enum subject { ABOUT_A_CAR, ABOUT_A_PLAYER, ABOUT_ANYONE };

/* What drawing and sound assume of an event. A `most` of 0 is no limit. */
static const struct event_limits {
    enum subject subject;
    double most;
} event_limits[EVENT_KINDS] = {
    [EVENT_COUNTDOWN] = {ABOUT_ANYONE, (double)COUNTDOWN_TICKS / TICKS_PER_SECOND},
    [EVENT_CHAIN_UP] = {ABOUT_A_CAR, DRIFT_MAX_MULTIPLIER},
    [EVENT_ITEM_READY] = {ABOUT_A_CAR, ITEMS - 1},
    [EVENT_ITEM_USED] = {ABOUT_A_CAR, ITEMS - 1},
    [EVENT_RELOADED] = {ABOUT_A_PLAYER, UINT8_MAX},
    [EVENT_WAVE] = {ABOUT_ANYONE, 0},
    [EVENT_WAVE_CLEARED] = {ABOUT_ANYONE, 0},
    [EVENT_HUNTER_DUE] = {ABOUT_ANYONE, 0},
    [EVENT_HUNTER_DESTROYED] = {ABOUT_ANYONE, 0},
    [EVENT_LIFE_LOST] = {ABOUT_A_PLAYER, UINT8_MAX},
    [EVENT_BOOST_READY] = {ABOUT_A_CAR, 1},
    [EVENT_BOOST_FIRED] = {ABOUT_A_CAR, 1},
    [EVENT_BOOST_LOST] = {ABOUT_A_CAR, 1},
    [EVENT_CORNER] = {ABOUT_A_PLAYER, CORNER_GRADES - 1},
};

struct playback *playback_new(const struct replay *replay, struct error *error)
{
    struct playback *playback = MEMORY_NEW(struct playback, 1);
    if (!replay_build_track(replay, &playback->track, error)) {
        free(playback);
        return NULL;
    }
    playback->replay = replay;
    world_init(&playback->world, &playback->track, &replay->plan.rules);
    chunk_coder_init(&playback->reader, &replay->plan.rules, &replay->source);
    chunk_open(&playback->reader, &replay->chunks[0]);
    playback_seek(playback, 0);
    return playback;
}

void playback_free(struct playback *playback)
{
    if (!playback)
        return;
    chunk_coder_free(&playback->reader);
    track_free(&playback->track);
    free(playback);
}

static vec2 keep_near(const struct track *track, vec2 at)
{
    const struct box near = box_grow(track->bounds, MARGIN_M);
    return vec(real_clamp(at.x, near.min.x, near.max.x), real_clamp(at.y, near.min.y, near.max.y));
}

/* Renumbers the places, unless each car on the grid has a different one. */
static void repair_places(struct world *world)
{
    const int cars = world->rules.cars;
    uint64_t taken = 0;
    for (int car = 0; car < cars; car++)
        taken |= UINT64_C(1) << world->progress[car].place;
    if (taken == (UINT64_C(2) << cars) - 2)
        return;
    for (int car = 0; car < cars; car++)
        world->progress[car].place = car + 1;
}

/* Fills in what follows from the sample, and makes its numbers agree with each other. */
static void repair_world(struct world *world, const struct sample_shape *shape)
{
    world->car_count = int_clamp(world->car_count, world->rules.cars, shape->cars);
    for (int car = 0; car < world->car_count; car++) {
        car_face(&world->cars[car], world->cars[car].heading);
        world->progress[car].laps = int_min(world->progress[car].laps, shape->laps);
    }
    for (int entity = 0; entity < WORLD_ENTITIES; entity++)
        world->bodies[entity].position = keep_near(world->track, world->bodies[entity].position);
    for (int car = 0; world->track->gate_count && car < world->car_count; car++) {
        const int near = track_spot_at(world->track, world->progress[car].distance).gate;
        world->progress[car].gate = track_gate_of(world->track, near, world->bodies[car].position);
        slope_update(world, car);
    }
    repair_places(world);
}

static void add_event(struct playback *playback, const struct event *event)
{
    const struct world *world = &playback->world;
    const struct event_limits *limits = &event_limits[event->kind];
    const int first = limits->subject == ABOUT_ANYONE ? NO_CAR : 0;
    const int end = limits->subject == ABOUT_A_PLAYER ? world->rules.players : world->car_count;
    if (event->car >= first && event->car < end)
        events_add(&playback->events, event->kind, event->car, keep_near(world->track, event->at),
                   real_clamp(event->value, 0, limits->most > 0 ? limits->most : LARGEST_VALUE));
}

void playback_seek(struct playback *playback, int tick)
{
    struct chunk_coder *reader = &playback->reader;
    const struct delta_coder *samples = &reader->samples;
    tick = int_clamp(tick, 0, playback->replay->ticks);
    const int chunk = replay_chunk_at(tick);
    const int into = tick - chunk * CHUNK_TICKS;
    if (chunk != playback->chunk || into <= reader->tick - samples->ticks) {
        playback->chunk = chunk;
        chunk_open(reader, &playback->replay->chunks[chunk]);
    }
    chunk_seek(reader, into);

    const double fraction = samples->ticks ? 1 - (double)(reader->tick - into) / samples->ticks : 1;
    playback->world.tick = tick;
    sample_apply(&reader->shape, samples->before, samples->row, fraction, &playback->world);
    repair_world(&playback->world, &reader->shape);
    world_step_gearboxes(&playback->world);
    playback->events.count = 0;
    for (int i = 0; into == reader->tick && i < reader->events.count; i++)
        add_event(playback, &reader->events.list[i]);
}
