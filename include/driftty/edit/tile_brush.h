/* Makes a tile track by drawing its road: each step of a stroke picks the straights and corners. */
#ifndef DRIFTTY_EDIT_TILE_BRUSH_H
#define DRIFTTY_EDIT_TILE_BRUSH_H

#include "driftty/track/tiles.h"

/* A stroke in progress. The source's tiles must not change under it. */
struct tile_brush {
    struct tile *trail; /* the last is where the brush is */
    int count;
};

enum tile_brush_result {
    TILE_BRUSH_DRAWN,
    TILE_BRUSH_CLOSED, /* the road is a loop, and tiles that are not on it were removed */
    TILE_BRUSH_FULL,
};

/* The square that holds a point; only its x and y mean anything. */
struct tile tile_brush_square(const struct track_source *source, vec2 at);

/* A brush starts zeroed, and is freed by tile_brush_end. */
void tile_brush_begin(struct tile_brush *brush, struct tile square);
void tile_brush_end(struct tile_brush *brush);
/* A step back removes the last tile. A step onto a road joins it, so as to leave the longest
 * loop, and the stroke starts afresh from there. */
enum tile_brush_result tile_brush_step(struct tile_brush *brush, struct track_source *source,
                                       enum compass way);

/* Both are false when there is no tile, and the finish also on a corner. */
bool tile_brush_erase(struct track_source *source, struct tile square);
bool tile_brush_finish(struct track_source *source, struct tile square);

/* Which sides each of the source's tiles joins, even where the road does not close. A corner's
 * character leaves that open. The caller frees the result. */
struct tile *tile_brush_directions(const struct track_source *source);

#endif
