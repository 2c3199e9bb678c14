/* Draws the editor's map: a track's source in flat colours that are cheap to send, and the marks
 * over it. Unlike the picture of a race, it needs no track that builds. */
#ifndef DRIFTTY_EDITOR_MAP_H
#define DRIFTTY_EDITOR_MAP_H

#include "driftty/draw/viewport.h"
#include "editor/editor.h"

/* With the handles, the faults and the cursor. */
void editor_map_draw(const struct grid *grid, enum raster_glyphs glyphs, const struct editor *self);
/* The track alone, as large as fits. */
void editor_map_draw_preview(const struct grid *grid, enum raster_glyphs glyphs,
                             const struct track_source *source,
                             const struct road_outline *road_outline);
/* Not while a road is being drawn, when it is bound to be unfinished. */
bool editor_map_shows_faults(const struct editor *self);

#endif
