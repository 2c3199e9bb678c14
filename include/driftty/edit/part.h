/* The things in a track's source that can be selected, moved and deleted. Tiles are not among
 * them: see tile_brush.h. */
#ifndef DRIFTTY_EDIT_PART_H
#define DRIFTTY_EDIT_PART_H

#include "driftty/track/source.h"

struct handle {
    struct part part;
    vec2 at;
};

/* Every part that is a single point. The caller frees the list. */
struct handles {
    struct handle *list;
    int count;
};

struct handles part_handles(const struct track_source *source);
bool part_same(struct part a, struct part b);
/* The nearest handle within `radius`; failing that, the mover or shape that is there, whole. */
struct part part_find(const struct track_source *source, vec2 at, double radius);
/* Metres to the nearest of the shape's edges. */
double part_edge_distance(const struct source_shape *shape, vec2 at);
int part_fewest_corners(enum shape_kind kind);

/* Rounds to the centimetre, and clamps to the range of a track file. */
vec2 part_snap(vec2 at);
void part_move(struct track_source *source, struct part part, vec2 by);
/* Deletes a whole shape when it would be left with too few corners. False for the player, who must
 * stay. */
bool part_delete(struct track_source *source, struct part part);
/* Keeps the source's anchors on their parts, when this one has been inserted (1) or deleted (-1).
 */
void part_shift_anchors(struct track_source *source, struct part part, int by);

#endif
