/* All of a track that never moves: ground, scenery, road, kerbs, walls, obstacles and the finish.
 * It is drawn in chunks as they come into sight, and cached, so a frame only copies cells. */
#ifndef DRIFTTY_VIEW_TRACK_LAYER_H
#define DRIFTTY_VIEW_TRACK_LAYER_H

#include "driftty/draw/viewport.h"
#include "driftty/track/track.h"

struct track_layer;

/* The track must outlive it, unchanged. The seed picks the theme and places the scenery. */
struct track_layer *track_layer_new(const struct track *track, uint64_t seed);
void track_layer_free(struct track_layer *layer);
/* Fills the grid, which is the size of the camera's area. Any scale will do. */
void track_layer_draw(struct track_layer *layer, const struct grid *grid,
                      const struct camera *camera, enum raster_glyphs glyphs, bool scenery);
/* The same cells, drawn directly. */
void track_layer_draw_uncached(struct track_layer *layer, const struct grid *grid,
                               const struct camera *camera, enum raster_glyphs glyphs,
                               bool scenery);

#endif
