#include "support/golden.h"

#include <inttypes.h>
#include <stdlib.h>

#include "driftty/base/grid.h"
#include "driftty/base/memory.h"
#include "driftty/race/race.h"
#include "driftty/track/arena_generator.h"
#include "driftty/track/bubble.h"
#include "driftty/track/build.h"

static void add_picture(struct buffer *out, struct bubble_plan plan)
{
    struct tile tiles[BUBBLE_MAX_TILES];
    const int count = bubble_generate(&plan, tiles);
    struct grid grid = {0};
    grid_resize(&grid, plan.width + 2, plan.height);
    for (int i = 0; i < count; i++)
        grid_put(&grid, tiles[i].x + 1, tiles[i].y, (uint32_t)tile_glyph(tiles[i], i == 0),
                 (struct pen){0});
    buffer_printf(out, "\nseed %" PRIu64 ", %d x %d, detour %g\n", plan.seed, plan.width,
                  plan.height, plan.detour);
    grid_to_text(&grid, out);
    grid_free(&grid);
}

void golden_seeds(struct buffer *out)
{
    static const struct bubble_plan odd_ones[] = {
        {42, 7, 7, 0.7, 30},  {UINT64_MAX, 7, 7, 0.7, 30}, {1, 3, 3, 1, 30},     {2, 4, 5, 1, 30},
        {3, 12, 12, 0.3, 30}, {4, 5, 16, 1, 30},           {5, 30, 30, 0.7, 30},
    };
    buffer_add_text(out, "What each seed gives. Players share seeds, so this may only grow.\n");
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    for (plan.seed = 0; plan.seed < 12; plan.seed++)
        add_picture(out, plan);
    for (int i = 0; i < COUNT_OF(odd_ones); i++)
        add_picture(out, odd_ones[i]);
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
    add_race(out, "the default race", bubble_source(&plan),
             (struct race_plan){{MODE_RACE, 3, 5, .seed = 42}, .difficulty = DIFFICULTY_NORMAL});
    add_race(out, "12 experts with items", bubble_source(&plan),
             (struct race_plan){{MODE_RACE, 2, 12, .items = true, .seed = 7},
                                .difficulty = DIFFICULTY_EXPERT});
    add_race(out, "drift on a circuit", circuit(),
             (struct race_plan){{MODE_DRIFT, 2, 4, .seed = 3}, .difficulty = DIFFICULTY_HARD});
    add_race(out, "pursuit", arena_generate(5),
             (struct race_plan){{MODE_PURSUIT, .seed = 5}, .difficulty = DIFFICULTY_EXPERT});
}
