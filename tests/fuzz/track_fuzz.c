/* Any track file: it is refused with a message, or it survives being written and read again; and if
 * it builds, rivals can start on it and it can be drawn. */
#include <math.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/rng.h"
#include "driftty/export/track_export.h"
#include "driftty/race/race.h"
#include "driftty/store/track_file.h"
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
    track_json(&(struct race_setup){.track = "fuzz"}, track, &json);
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

/* Every point that is entered has the same chance. */
struct point_sample {
    struct rng *rng;
    vec2 *winner;
    int entries;
};

static void enter(struct point_sample *point_sample, vec2 *point)
{
    if (rng_below(point_sample->rng, ++point_sample->entries) == 0)
        point_sample->winner = point;
}

static vec2 *any_point(struct track_source *source, struct rng *rng)
{
    struct point_sample point_sample = {rng, &source->player.at, 1};
    for (int i = 0; i < source->node_count; i++)
        enter(&point_sample, &source->nodes[i].at);
    for (int i = 0; i < source->boundary_count; i++)
        enter(&point_sample, &source->boundary[i]);
    for (int i = 0; i < source->hunter_count; i++)
        enter(&point_sample, &source->hunters[i].at);
    for (int i = 0; i < source->box_count; i++)
        enter(&point_sample, &source->boxes[i].at);
    for (int i = 0; i < source->mover_count; i++)
        enter(&point_sample, i % 2 ? &source->movers[i].from : &source->movers[i].to);
    for (int i = 0; i < source->shape_count; i++)
        for (int j = 0; j < source->shapes[i].point_count; j++)
            enter(&point_sample, &source->shapes[i].points[j]);
    return point_sample.winner;
}

/* On or by a point, or the line between two: geometry fails where things nearly coincide. */
static vec2 awkward_point(struct track_source *source, struct rng *rng)
{
    static const double misses_m[] = {0, 0, 0, 1e-12, 1e-6, 0.01, 1, TRACK_CAR_WIDTH_M, 30, 3000};
    const vec2 from = *any_point(source, rng);
    const vec2 to = *any_point(source, rng);
    vec2 at = vec_lerp(from, to, rng_below(rng, 4) / 2.0);
    const double miss = misses_m[rng_below(rng, COUNT_OF(misses_m))];
    at.x += miss * (rng_below(rng, 3) - 1);
    at.y += miss * (rng_below(rng, 3) - 1);
    return at;
}

static void add_shape(struct track_source *source, struct rng *rng)
{
    struct source_shape shape = {.kind = (enum shape_kind)rng_below(rng, SHAPE_KINDS),
                                 .surface = SURFACE_ICE};
    for (int left = 3 + rng_below(rng, 2); left > 0; left--)
        *LIST_PUSH(shape.points, shape.point_count) = awkward_point(source, rng);
    *LIST_PUSH(source->shapes, source->shape_count) = shape;
}

static void reshape(struct track_source *source, struct rng *rng)
{
    if (rng_chance(rng, 0.2)) {
        add_shape(source, rng);
    } else if (source->node_count > 0 && rng_chance(rng, 0.2)) {
        struct source_node *node = &source->nodes[rng_below(rng, source->node_count)];
        node->width = rng_chance(rng, 0.5) ? ROAD_MIN_WIDTH_M : ROAD_MAX_WIDTH_M;
        source->runoff = rng_below(rng, 3) * ROAD_MAX_RUNOFF_M / 2;
    } else {
        const vec2 place = awkward_point(source, rng);
        *any_point(source, rng) = place;
    }
}

/* Changed bytes seldom leave a file that builds, so half of the changes are to its geometry. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    struct rng rng = rng_make(seed, 0);
    struct track_source source;
    if (rng_chance(&rng, 0.5) || !track_file_parse("fuzz", data, size, &source, NULL, NULL))
        return LLVMFuzzerMutate(data, size, max_size);
    struct buffer file = {0};
    reshape(&source, &rng);
    track_file_write(&source, &file);
    if (file.size <= max_size) {
        size = file.size;
        memcpy(data, file.data, size);
    }
    buffer_free(&file);
    source_free(&source);
    return size;
}
