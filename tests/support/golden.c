#include "support/golden.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/grid.h"
#include "driftty/base/hash.h"
#include "driftty/base/memory.h"
#include "driftty/race/race.h"
#include "driftty/track/layout.h"
#include "driftty/track/track.h"

static void add_picture(struct buffer *out, enum layout layout, struct bubble_plan plan)
{
    struct track_source source = layout_source(layout, &plan);
    const struct box bounds = box_include(source_tile_bounds(&source), vec(-1, 0));
    const int left = (int)bounds.min.x, top = (int)bounds.min.y;
    struct grid grid = {0};
    grid_resize(&grid, (int)bounds.max.x - left + 1, (int)bounds.max.y - top + 1);
    for (int i = 0; i < source.tile_count; i++) {
        const struct source_tile *tile = &source.tiles[i];
        grid_put(&grid, tile->x - left, tile->y - top, (uint32_t)tile->glyph, (struct pen){0});
    }
    buffer_printf(out, "\nseed%s, %d x %d, detour %g\n", strchr(source.title, ' '), plan.width,
                  plan.height, plan.detour);
    grid_to_text(&grid, out);
    grid_free(&grid);
    source_free(&source);
}

static void add_pictures(struct buffer *out, enum layout layout)
{
    static const struct bubble_plan odd_ones[] = {
        {42, 7, 7, 0.7, 30},  {UINT64_MAX, 7, 7, 0.7, 30}, {1, 3, 3, 1, 30},     {2, 4, 5, 1, 30},
        {3, 12, 12, 0.3, 30}, {4, 5, 16, 1, 30},           {5, 30, 30, 0.7, 30},
    };
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    for (plan.seed = 0; plan.seed < 12; plan.seed++)
        add_picture(out, layout, plan);
    for (int i = 0; i < COUNT_OF(odd_ones); i++)
        add_picture(out, layout, odd_ones[i]);
}

static void hash_source(uint64_t *hash, const struct track_source *source)
{
    hash_int(hash, source->landscape);
    hash_real(hash, source->runoff);
    for (int i = 0; i < source->tile_count; i++) {
        hash_vec(hash, vec(source->tiles[i].x, source->tiles[i].y));
        hash_int(hash, source->tiles[i].glyph);
    }
    for (int i = 0; i < source->node_count; i++) {
        hash_vec(hash, source->nodes[i].at);
        hash_real(hash, source->nodes[i].width);
        if (source->hills)
            hash_vec(hash, vec(source->nodes[i].height, source->nodes[i].bridge));
    }
    for (int i = 0; i < source->shape_count; i++) {
        hash_int(hash, source->shapes[i].surface);
        for (int point = 0; point < source->shapes[i].point_count; point++)
            hash_vec(hash, source->shapes[i].points[point]);
    }
    for (int i = 0; i < source->mover_count; i++) {
        hash_vec(hash, source->movers[i].from);
        hash_vec(hash, source->movers[i].to);
        hash_vec(hash, vec(source->movers[i].radius, source->movers[i].period));
    }
}

static void add_circuit(struct buffer *out, uint64_t seed)
{
    struct track_source source = layout_source(LAYOUT_CIRCUIT, &(struct bubble_plan){.seed = seed});
    uint64_t hash = HASH_START;
    hash_source(&hash, &source);
    buffer_printf(out,
                  "seed %" PRIu64 " circuit: %s, nodes %d, patches %d, movers %d, %016" PRIx64 "\n",
                  seed, landscape_names[source.landscape], source.node_count, source.shape_count,
                  source.mover_count, hash);
    source_free(&source);
}

/* One line for many seeds, which shows a change that touches only a few. */
static void add_many(struct buffer *out, enum layout layout, int seeds)
{
    uint64_t hash = HASH_START;
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    for (plan.seed = 0; plan.seed < (uint64_t)seeds; plan.seed++) {
        struct track_source source = layout_source(layout, &plan);
        hash_source(&hash, &source);
        source_free(&source);
    }
    buffer_printf(out, "\nthe first %d seeds, %s: %016" PRIx64 "\n", seeds, layout_names[layout],
                  hash);
}

static struct track_source hilly(enum layout layout, uint64_t seed)
{
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    plan.seed = seed;
    struct track_source source = layout_source(layout, &plan);
    source_add_hills(&source, seed);
    return source;
}

static void add_heights(struct buffer *out, enum layout layout, uint64_t seed)
{
    struct track_source source = hilly(layout, seed);
    struct track track;
    if (!track_build(&track, &source, NULL))
        abort();
    uint64_t hash = HASH_START;
    for (int i = 0; i < track.gate_count; i++)
        hash_real(&hash, track.gates[i].height);
    buffer_printf(out, "%s: the finish is %.2f m up, %016" PRIx64 "\n", source.title,
                  track.gates[0].height, hash);
    track_free(&track);
    source_free(&source);
}

void golden_seeds(struct buffer *out)
{
    buffer_add_text(out, "What each seed gives. Players share seeds, so this may only grow.\n");
    add_pictures(out, LAYOUT_RING);
    add_pictures(out, LAYOUT_BUBBLES);
    add_many(out, LAYOUT_BUBBLES, 2000);
    buffer_add_char(out, '\n');
    for (uint64_t seed = 0; seed < 12; seed++)
        add_circuit(out, seed);
    add_circuit(out, UINT64_MAX);
    add_many(out, LAYOUT_CIRCUIT, 200);
    add_many(out, LAYOUT_EIGHT, 50);
    buffer_add_char(out, '\n');
    for (uint64_t seed = 0; seed < 12; seed++)
        add_heights(out, (enum layout)(seed % (LAYOUT_EIGHT + 1)), seed);
}

static struct track_source circuit(void)
{
    static const struct source_node nodes[] = {
        {.at = {0, 0}, .width = 22},    {.at = {160, 0}, .width = 22},
        {.at = {220, 70}, .width = 18}, {.at = {120, 110}, .width = 24},
        {.at = {-60, 90}, .width = 20},
    };
    return (struct track_source){.kind = TRACK_CIRCUIT,
                                 .runoff = 8,
                                 .nodes = LIST_CLONE(nodes, COUNT_OF(nodes)),
                                 .node_count = COUNT_OF(nodes)};
}

static void add_race(struct buffer *out, const char *label, struct track_source source,
                     struct race_plan plan)
{
    struct track track;
    if (!track_build(&track, &source, NULL))
        abort();
    struct race *race = race_new(&track, &plan);
    while (!race->world.over)
        race_step(race, NULL);
    buffer_printf(out, "%-24s %6d ticks  %016" PRIx64 "\n", label, race->world.tick,
                  world_hash(&race->world));
    race_free(race);
    track_free(&track);
    source_free(&source);
}

void golden_races(struct buffer *out)
{
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    plan.seed = 42;
    buffer_printf(
        out,
        "How some races end, under rules %d. A change to the rivals alters these. So does one\n"
        "to the world's step, which must also raise RULES_VERSION.\n\n",
        RULES_VERSION);
    add_race(out, "the default race", layout_source(LAYOUT_RING, &plan),
             (struct race_plan){{MODE_RACE, 3, 5, .seed = 42}, .difficulty = DIFFICULTY_NORMAL});
    add_race(out, "12 experts with items", layout_source(LAYOUT_RING, &plan),
             (struct race_plan){{MODE_RACE, 2, 12, .items = true, .seed = 7},
                                .difficulty = DIFFICULTY_EXPERT});
    add_race(out, "drift on a circuit", circuit(),
             (struct race_plan){{MODE_DRIFT, 2, 4, .seed = 3}, .difficulty = DIFFICULTY_HARD});
    add_race(out, "pursuit", arena_generate(5),
             (struct race_plan){{MODE_PURSUIT, .seed = 5}, .difficulty = DIFFICULTY_EXPERT});
    struct race_plan drifters = {{MODE_RACE, 3, 5, .seed = 42}, .difficulty = DIFFICULTY_EXPERT};
    rules_set_car(&drifters.rules, CAR_DRIFTER);
    add_race(out, "drifters", layout_source(LAYOUT_RING, &plan), drifters);
    add_race(out, "a mixed field with items", circuit(),
             (struct race_plan){{MODE_RACE, 2, 12, .items = true, .seed = 7},
                                .difficulty = DIFFICULTY_HARD,
                                .mixed = true});
    drifters.rules.laps = 1;
    add_race(out, "drifters on hills", hilly(LAYOUT_BUBBLES, 42), drifters);
    add_race(out, "items on an eight", hilly(LAYOUT_EIGHT, 7),
             (struct race_plan){{MODE_RACE, 1, 12, .items = true, .seed = 7},
                                .difficulty = DIFFICULTY_HARD,
                                .mixed = true});
    add_race(out, "a knockout", hilly(LAYOUT_BUBBLES, 42),
             (struct race_plan){{MODE_KNOCKOUT, 1, 3, .items = true, .seed = 42},
                                .difficulty = DIFFICULTY_HARD,
                                .mixed = true});
}
