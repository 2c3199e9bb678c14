/* A whole track in a few cells, for the race's map and for previews. It reads without colour. */
#ifndef DRIFTTY_DRAW_MINIMAP_H
#define DRIFTTY_DRAW_MINIMAP_H

#include "driftty/draw/camera.h"
#include "driftty/draw/options.h"
#include "driftty/track/track.h"

/* Clears the grid to that background and draws the track as large as fits, with its finish line
 * and direction. With space enough the road has both its walls. Returns the camera that it used,
 * for marking positions on the map. The cost grows with the track, so cache the result. */
struct camera minimap_draw(const struct grid *grid, const struct track *track,
                           enum raster_glyphs glyphs, uint8_t background);
/* The same for a menu: the track in the landscape that the seed gives it. */
void minimap_draw_preview(const struct grid *grid, const struct track *track,
                          enum raster_glyphs glyphs, uint64_t seed);
/* The rows that the track fills when it is drawn that wide. */
int minimap_height(const struct track *track, int width);

#endif
