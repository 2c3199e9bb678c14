/* The ways to make a track from a seed: a layout for a road, and the arena generator. The track
 * that a seed gives never changes. */
#ifndef DRIFTTY_TRACK_LAYOUT_H
#define DRIFTTY_TRACK_LAYOUT_H

#include <stdint.h>

#include "driftty/track/tiles.h"

enum { BUBBLE_MIN_SIDE = 3, BUBBLE_MAX_SIDE = 30, BUBBLE_MAX_TILES = 8 * BUBBLE_MAX_SIDE };

/* The seed and size of a generated loop of tiles, whose detours are called bubbles. */
struct bubble_plan {
    uint64_t seed;
    int width, height; /* in tiles */
    double detour;     /* the chance of a bubble */
    double tile_size;  /* metres */
};

#define BUBBLE_DEFAULTS                                         \
    {                                                           \
        .width = 7, .height = 7, .detour = 0.7, .tile_size = 30 \
    }

enum layout {
    LAYOUT_RING,
    LAYOUT_BUBBLES,
    LAYOUT_CIRCUIT,
    LAYOUT_EIGHT,
    LAYOUTS,
    /* A player may also choose these, which stand for one of the above. */
    LAYOUT_MIXED = LAYOUTS, /* bubbles and circuits in turn; on hills, some circuits are eights */
    LAYOUT_AUTO,            /* ring on a command line, and mixed in the menus */
    LAYOUT_CHOICES,
};

extern const char *const layout_names[LAYOUT_CHOICES];

/* Whether it is made of tiles. One that is not takes only the seed from a plan. */
bool layout_has_tiles(enum layout layout);
/* Of such a layout, in driving order from the finish. Returns their number. */
int layout_tiles(enum layout layout, const struct bubble_plan *plan,
                 struct tile tiles[BUBBLE_MAX_TILES]);
/* The track, ready to build or edit. It always builds. The caller frees it. */
struct track_source layout_source(enum layout layout, const struct bubble_plan *plan);

/* A rectangle of tiles with bubbles on every side, inward and outward, and bubbles on those. */
int bubbles_generate(const struct bubble_plan *plan, struct tile tiles[BUBBLE_MAX_TILES]);
/* A main straight, sweepers, esses and a hairpin, in a landscape. A figure of eight is also on
 * hills, and has a bridge. It has no title. */
struct track_source circuit_generate(uint64_t seed, bool eight);
/* Wide lanes between islands, the same when turned half round. It always builds. The caller frees
 * it. */
struct track_source arena_generate(uint64_t seed);

#endif
