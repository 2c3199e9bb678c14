/* Any track file: it is refused with a message, or it survives being written and read again; and if
 * it builds, rivals can start on it and it can be drawn. */
#include <math.h>

#include "driftty/base/rng.h"
#include "driftty/race/race.h"
#include "driftty/store/track_file.h"
#include "driftty/store/track_json.h"
#include "fuzz/fuzz.h"

enum { TICKS = COUNTDOWN_TICKS + TICKS_PER_SECOND / 2, MOST_CARS = 4 };

static void write_and_read(const struct track_source *source)
{
    struct buffer first = {0}, second = {0};
    struct track_source again;
    track_file_write(source, &first);
    FUZZ_REQUIRE(track_file_parse("again", first.data, first.size, &again, NULL, NULL));
    track_file_write(&again, &second);
    FUZZ_REQUIRE(fuzz_same(&first, &second));
    source_free(&again);
    buffer_free(&first);
    buffer_free(&second);
}

static void start_a_race(const struct track *track, uint64_t seed)
{
    struct rng rng = rng_make(seed, 0);
    struct race_plan plan = {.rules = {.laps = 1, .items = true, .seed = seed}};
    plan.rules.cars = 1 + rng_below(&rng, MOST_CARS);
    plan.rules.parked = track->source.kind == TRACK_ARENA && rng_chance(&rng, 0.5);
    plan.difficulty = (enum difficulty)rng_below(&rng, DIFFICULTIES);
    struct race *race = race_new(track, &plan);
    struct view *view = view_new(track, seed);
    const struct world *world = &race->world;
    while (world->tick < TICKS && !world->over) {
        race_step(race, NULL);
        view_observe(view, world, &race->events);
    }
    for (int car = 0; car < world->car_count; car++)
        FUZZ_REQUIRE(isfinite(world->bodies[car].position.x + world->bodies[car].position.y));
    fuzz_draw(view, (struct view_scene){.world = world, .roster = &race->roster}, seed);
    view_free(view);
    race_free(race);
}

static void dump(const struct track *track)
{
    struct buffer json = {0};
    track_json_track(track, "fuzz", &json);
    fuzz_require_harmless(json.data);
    buffer_free(&json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct track_source source;
    struct track track;
    struct error error = {{0}};
    bool built = false;
    if (track_file_parse("fuzz", data, size, &source, NULL, &error)) {
        write_and_read(&source);
        built = track_file_build("fuzz", &source, &track, &error);
        source_free(&source);
    }
    if (!built) {
        FUZZ_REQUIRE(error.text[0]);
        fuzz_require_harmless(error.text);
        return 0;
    }
    dump(&track);
    start_a_race(&track, fuzz_seed(data, size));
    track_free(&track);
    return 0;
}
