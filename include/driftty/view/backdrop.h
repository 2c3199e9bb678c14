/* All of a track that never moves: ground, scenery, road, kerbs, walls, obstacles and the finish.
 * It is painted in pieces as they come into sight, and kept, so a frame only copies cells. */
#ifndef DRIFTTY_VIEW_BACKDROP_H
#define DRIFTTY_VIEW_BACKDROP_H

#include <stdint.h>

#include "driftty/track/track.h"
#include "driftty/view/camera.h"
#include "driftty/view/options.h"

struct backdrop;

/* The track must outlive it, unchanged. The seed picks the theme and places the scenery. */
struct backdrop *backdrop_new(const struct track *track, uint64_t seed);
void backdrop_free(struct backdrop *backdrop);
/* Fills the grid, which is the size of the camera's area. Any scale will do. */
void backdrop_draw(struct backdrop *backdrop, const struct grid *grid, const struct camera *camera,
                   enum view_style style, bool scenery);

#endif
