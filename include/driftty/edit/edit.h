/* The editor's operations on a source: starting one, adding parts, and setting its finish and
 * direction. Each addition returns the new part, or one of PART_NONE when a track can hold no more
 * of them. */
#ifndef DRIFTTY_EDIT_EDIT_H
#define DRIFTTY_EDIT_EDIT_H

#include "driftty/edit/part.h"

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
/* Both ends start at that point, and the part is the far one. */
struct part edit_add_mover(struct track_source *source, vec2 at);
struct part edit_add_box(struct track_source *source, vec2 at);
struct part edit_add_hunter(struct track_source *source, vec2 at);

/* On the nearest node, or on the tile there. False when there is no node, or no straight tile. */
bool edit_set_finish(struct track_source *source, vec2 at);
/* People begin drawing at a bend, where a starting grid fits badly. This puts the finish on a new
 * node halfway along the longest stretch. */
void edit_finish_on_straight(struct track_source *source);
/* Reverses the driving direction. Node speeds belong to the old direction, so they are cleared. */
void edit_reverse_road(struct track_source *source);
void edit_clear_speeds(struct track_source *source);

#endif
