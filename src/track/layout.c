#include "driftty/track/layout.h"

#include <inttypes.h>
#include <stdio.h>

#include "driftty/base/rng.h"

const char *const layout_names[LAYOUT_CHOICES] = {"ring",  "bubbles", "circuit",
                                                  "eight", "mixed",   "auto"};

enum { BUBBLE_SALT = 1, SHORT_BUBBLE = 3, TALL_BUBBLE = 4 };
enum turn { TURN_LEFT = 3, TURN_NONE = 0, TURN_RIGHT = 1 };

struct walk {
    struct tile *tiles;
    int count;
    struct tile next;
    struct rng rng;
};

static void add_tile(struct walk *walk, enum turn turn)
{
    struct tile tile = walk->next;
    tile.out = (enum compass)(((int)tile.in + (int)turn) % COMPASS_POINTS);
    walk->tiles[walk->count++] = tile;
    walk->next = tile_after(tile);
}

static void add_straights(struct walk *walk, int count)
{
    for (int i = 0; i < count; i++)
        add_tile(walk, TURN_NONE);
}

/* The loop runs clockwise, so outward is always to the left. */
static void add_bubble(struct walk *walk, int height)
{
    add_tile(walk, TURN_LEFT);
    add_tile(walk, TURN_RIGHT);
    add_straights(walk, height - 2);
    add_tile(walk, TURN_RIGHT);
    add_tile(walk, TURN_LEFT);
}

static void add_side(struct walk *walk, const struct bubble_plan *plan)
{
    add_tile(walk, TURN_RIGHT);
    for (int rows = plan->height - 2; rows > 0; rows--) {
        if (rng_chance(&walk->rng, plan->detour) && rows >= SHORT_BUBBLE) {
            const int choices = int_min(rows, TALL_BUBBLE) - SHORT_BUBBLE + 1;
            const int height = SHORT_BUBBLE + rng_below(&walk->rng, choices);
            add_bubble(walk, height);
            rows -= height;
        }
        if (rows > 0)
            add_tile(walk, TURN_NONE);
    }
    add_tile(walk, TURN_RIGHT);
}

/* A clockwise rectangle of tiles, with bubbles that bulge outward from its left and right. */
static int ring_generate(const struct bubble_plan *plan, struct tile tiles[BUBBLE_MAX_TILES])
{
    const int finish = 1 + (plan->width - 2) / 2;
    struct walk walk = {
        .tiles = tiles,
        .next = {finish, 0, COMPASS_EAST, COMPASS_EAST},
        .rng = rng_make(plan->seed, BUBBLE_SALT),
    };
    add_straights(&walk, plan->width - 1 - finish);
    add_side(&walk, plan);
    add_straights(&walk, plan->width - 2);
    add_side(&walk, plan);
    add_straights(&walk, finish - 1);
    return walk.count;
}

bool layout_has_tiles(enum layout layout)
{
    return layout == LAYOUT_RING || layout == LAYOUT_BUBBLES;
}

int layout_tiles(enum layout layout, const struct bubble_plan *plan,
                 struct tile tiles[BUBBLE_MAX_TILES])
{
    return layout == LAYOUT_RING ? ring_generate(plan, tiles) : bubbles_generate(plan, tiles);
}

struct track_source layout_source(enum layout layout, const struct bubble_plan *plan)
{
    struct tile tiles[BUBBLE_MAX_TILES];
    struct track_source source =
        layout_has_tiles(layout)
            ? tiles_source(tiles, layout_tiles(layout, plan, tiles), plan->tile_size)
            : circuit_generate(plan->seed, layout == LAYOUT_EIGHT);
    /* Scripts know a ring's title, which also names its replays and labels its records. */
    const bool named = layout != LAYOUT_RING;
    snprintf(source.title, sizeof source.title, "Seed %" PRIu64 "%s%s", plan->seed,
             named ? " " : "", named ? layout_names[layout] : "");
    return source;
}
