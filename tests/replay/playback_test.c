#include "driftty/replay/replay.h"

#include <limits.h>

#include "audio/listener.h"
#include "driftty/view/view.h"
#include "support/recorded_race.h"
#include "support/suite.h"

/* A shove that is too soft to be an event may fall between two samples. */
#define NEAR_M 0.6

static const struct rules item_race = {
    .laps = 1, .cars = 4, .players = 1, .items = true, .seed = 3};
static const struct rules pursuit = {.mode = MODE_PURSUIT, .laps = 1, .players = 2, .seed = 3};

static void compare_bodies(const struct world *shown, const struct world *real, int end)
{
    for (int entity = 0; entity < end; entity++) {
        if (!world_has(real, entity) || !world_has(shown, entity))
            continue;
        const double off =
            vec_distance(shown->bodies[entity].position, real->bodies[entity].position);
        ck_require(off < NEAR_M, "entity %d is %g m out at tick %d", entity, off, real->tick);
    }
    for (int car = 0; car < shown->car_count; car++)
        ck_require(!world_has(shown, car) ||
                       vec_dot(shown->cars[car].facing, real->cars[car].facing) > 0.99,
                   "car %d faces wrongly at tick %d", car, real->tick);
}

#define SAME(member)                                                                       \
    ck_require(fabs((double)shown->member - (double)real->member) < 1e-5, "%s at tick %d", \
               #member, real->tick)

static void compare_state(const struct world *shown, const struct world *real)
{
    SAME(car_count);
    SAME(pursuit.wave);
    for (int i = 0; i < WORLD_ENTITIES; i++)
        SAME(bodies[i].kind);
    for (int i = 0; i < ITEM_PUDDLES; i++)
        SAME(puddles[i].present);
    for (int i = 0; i < SOURCE_BOXES; i++)
        SAME(box_returns[i]);
    for (int car = 0; car < real->rules.cars; car++) {
        SAME(progress[car].place);
        SAME(progress[car].car_state);
        SAME(progress[car].lap_times[0]);
        SAME(drifts[car].score);
        SAME(slots[car].item);
        SAME(pursuit.players[car % PURSUIT_MAX_PLAYERS].score);
        SAME(pursuit.players[car % PURSUIT_MAX_PLAYERS].lives);
    }
}

static void compare_events(const struct events *heard, const struct events *happened)
{
    ck_require(heard->count == happened->count, "%d events for %d", heard->count, happened->count);
    for (int i = 0; i < heard->count; i++) {
        const struct event *a = &heard->list[i];
        const struct event *b = &happened->list[i];
        ck_require(a->kind == b->kind && a->car == b->car && fabs(a->value - b->value) < 1e-5,
                   "an event of kind %d differs", b->kind);
    }
}

/* Runs the race a second time beside its replay, and returns a bit for each kind of event in it. */
static unsigned compare_with_the_race(const char *track, struct rules rules, int ticks)
{
    struct recorded_race *recorded = recorded_race_new(track, rules);
    const struct replay *replay = recorded_race_run(recorded, ticks);
    struct playback *playback = playback_new(replay, NULL);
    struct race *race = race_new(&recorded->track, &replay->plan);
    unsigned kinds = 0;
    while (race->world.tick < replay->ticks) {
        race_step(race, NULL);
        playback_seek(playback, race->world.tick);
        compare_bodies(&playback->world, &race->world, WORLD_FIRST_SHOT);
        compare_events(&playback->events, &race->events);
        if (race->events.count) {
            compare_bodies(&playback->world, &race->world, WORLD_ENTITIES);
            compare_state(&playback->world, &race->world);
        }
        for (int i = 0; i < race->events.count; i++)
            kinds |= 1U << race->events.list[i].kind;
    }
    race_free(race);
    playback_free(playback);
    recorded_race_free(recorded);
    return kinds;
}

START_TEST(a_race_with_items_is_shown_as_it_was_run)
{
    const unsigned kinds = compare_with_the_race(NULL, item_race, INT_MAX);
    ck_assert(kinds & 1U << EVENT_FINISH && kinds & 1U << EVENT_ITEM_USED);
}

START_TEST(a_pursuit_among_movers_is_shown_as_it_was_run)
{
    const unsigned kinds = compare_with_the_race("pinball", pursuit, 3 * CHUNK_TICKS);
    ck_assert(kinds & 1U << EVENT_SHOT_FIRED && kinds & 1U << EVENT_HUNTER_DUE);
}

START_TEST(seeking_arrives_at_the_same_world_as_playing)
{
    enum { TICKS = 2 * CHUNK_TICKS + 5 };
    static uint64_t hashes[TICKS + 1];
    struct recorded_race *recorded = recorded_race_new(NULL, item_race);
    struct playback *playback = playback_new(recorded_race_run(recorded, TICKS), NULL);
    for (int tick = 0; tick <= TICKS; tick++) {
        playback_seek(playback, tick);
        hashes[tick] = world_hash(&playback->world);
    }
    struct rng rng = rng_make(2, 0);
    for (int i = 0, tick = TICKS; i < 300; i++) {
        tick = i % 3 ? tick + rng_below(&rng, 15) - 7 : rng_below(&rng, TICKS + 400) - 200;
        playback_seek(playback, tick);
        ck_require(world_hash(&playback->world) == hashes[int_clamp(tick, 0, TICKS)],
                   "tick %d differs", tick);
    }
    playback_free(playback);
    recorded_race_free(recorded);
}

static void draw_and_hear(const struct replay *replay, int car, enum view_style style)
{
    struct playback *playback = playback_new(replay, NULL);
    const struct world *world = &playback->world;
    const struct events *events = &playback->events;
    struct view_options options = VIEW_DEFAULTS;
    options.style = style;
    struct view *view = view_new(world->track, 1);
    struct grid grid = {0};
    grid_resize(&grid, 80, 24);
    for (int tick = 0; tick <= replay->ticks; tick++) {
        playback_seek(playback, tick);
        view_observe(view, world, events);
        for (int i = 0; i < events->count; i++)
            ck_assert(isfinite(listener_event(world, (struct listeners){.first = car, .count = 1},
                                              &events->list[i])
                                   .gain));
        ck_require(box_contains(box_grow(world->track->bounds, 1000), world->bodies[car].position),
                   "the car is far off the track");
        if (tick % 100 == 0)
            view_draw(view, &grid,
                      &(struct view_scene){world, &replay->roster, &options, .follow = {car},
                                           .hud = true});
    }
    grid_free(&grid);
    view_free(view);
    playback_free(playback);
}

static void scramble_and_show(const char *track, struct rules rules)
{
    struct recorded_race *recorded = recorded_race_new(track, rules);
    const struct replay *replay = recorded_race_run(recorded, 700);
    const struct buffer *samples = &replay->chunks[0].streams[CHUNK_SAMPLES];
    struct rng rng = rng_make(5, 0);
    for (int round = 0; round < 12; round++) {
        char *byte = &samples->data[rng_below(&rng, (int)samples->size / (1 + round))];
        const char sound = *byte;
        *byte = (char)rng_next(&rng);
        draw_and_hear(replay, round % 2, (enum view_style)(round / 2 % 2));
        *byte = sound;
    }
    recorded_race_free(recorded);
}

START_TEST(scrambled_samples_can_still_be_drawn_and_heard)
{
    scramble_and_show(NULL, item_race);
    scramble_and_show("pinball", pursuit);
}

int main(void)
{
    return SUITE_RUN(a_race_with_items_is_shown_as_it_was_run,
                     a_pursuit_among_movers_is_shown_as_it_was_run,
                     seeking_arrives_at_the_same_world_as_playing,
                     scrambled_samples_can_still_be_drawn_and_heard);
}
