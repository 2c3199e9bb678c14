/* The layouts, which are the ways to make a road from a seed. The track that a layout and a seed
 * give never changes. */
#ifndef DRIFTTY_TRACK_LAYOUT_H
#define DRIFTTY_TRACK_LAYOUT_H

#include "driftty/track/bubble.h"

enum layout {
    LAYOUT_RING,
    LAYOUT_BUBBLES,
    LAYOUT_CIRCUIT,
    LAYOUTS,
    /* A player may also choose these, which stand for one of the above. */
    LAYOUT_MIXED = LAYOUTS, /* bubbles and circuits in turn */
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

#endif
