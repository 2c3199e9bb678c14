#include "driftty/track/layout.h"

#include <inttypes.h>
#include <stdio.h>

#include "track/bubbles_generator.h"
#include "track/circuit_generator.h"
#include "track/ring_generator.h"

const char *const layout_names[LAYOUT_CHOICES] = {"ring", "bubbles", "circuit", "mixed", "auto"};

/* A generator makes either tiles or a whole source. */
static const struct {
    int (*tiles)(const struct bubble_plan *plan, struct tile tiles[BUBBLE_MAX_TILES]);
    struct track_source (*source)(uint64_t seed);
} generators[LAYOUTS] = {
    [LAYOUT_RING] = {.tiles = ring_generate},
    [LAYOUT_BUBBLES] = {.tiles = bubbles_generate},
    [LAYOUT_CIRCUIT] = {.source = circuit_generate},
};

bool layout_has_tiles(enum layout layout)
{
    return generators[layout].tiles != NULL;
}

int layout_tiles(enum layout layout, const struct bubble_plan *plan,
                 struct tile tiles[BUBBLE_MAX_TILES])
{
    return generators[layout].tiles(plan, tiles);
}

struct track_source layout_source(enum layout layout, const struct bubble_plan *plan)
{
    struct tile tiles[BUBBLE_MAX_TILES];
    struct track_source source =
        layout_has_tiles(layout)
            ? tiles_source(tiles, layout_tiles(layout, plan, tiles), plan->tile_size)
            : generators[layout].source(plan->seed);
    /* Scripts know a ring's title, which also names its replays and labels its records. */
    const bool named = layout != LAYOUT_RING;
    snprintf(source.title, sizeof source.title, "Seed %" PRIu64 "%s%s", plan->seed,
             named ? " " : "", named ? layout_names[layout] : "");
    return source;
}
