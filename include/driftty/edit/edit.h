/* The editor's operations on a source: finding, moving, deleting and adding its parts, and setting
 * its finish and direction. Tiles are not parts: see tile_brush.h. Each addition returns the new
 * part, or one of PART_NONE when a track can hold no more of them. */
#ifndef DRIFTTY_EDIT_EDIT_H
#define DRIFTTY_EDIT_EDIT_H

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

/* Rounds to the centimetre, and clamps to the range of a track file. */
vec2 part_snap(vec2 at);
void part_move(struct track_source *source, struct part part, vec2 by);
/* Deletes a whole shape when it would be left with too few corners. False for the player, who must
 * stay. */
bool part_delete(struct track_source *source, struct part part);

/* A road starts empty, and an arena as a bare rectangle. The caller frees it. */
struct track_source edit_new_track(enum track_kind kind);

/* The points so far of the chain that the part belongs to: the nodes, the boundary or a shape. */
int edit_chain_length(const struct track_source *source, struct part chain);
/* Adds a point to such a chain: after its last, or where that lengthens it least. */
struct part edit_append_point(struct track_source *source, struct part chain, vec2 at);
struct part edit_insert_point(struct track_source *source, struct part chain, vec2 at);

/* A new shape of one corner. */
struct part edit_add_shape(struct track_source *source, enum shape_kind kind, enum surface surface,
                           vec2 at);
/* A box, a hunter, a landmark or a mover. Both ends of a mover start at that point, and the part is
 * the far one. */
struct part edit_add(struct track_source *source, enum part_kind kind, vec2 at);

/* Raises a node, and those near it by less, so that they make a smooth hill. */
void edit_raise_road(struct track_source *source, int node, double metres);
/* On the nearest node, or on the tile there. False when there is no node, or no straight tile. */
bool edit_set_finish(struct track_source *source, vec2 at);
/* People begin drawing at a bend, where a starting grid fits badly. This puts the finish on a new
 * node halfway along the longest stretch. */
void edit_finish_on_straight(struct track_source *source);
/* Reverses the driving direction. Node speeds belong to the old direction, so they are cleared. */
void edit_reverse_road(struct track_source *source);
void edit_clear_speeds(struct track_source *source);

#endif
