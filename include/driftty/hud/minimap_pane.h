/* The minimap during a race: a cached picture of the track, with a mark for every car. */
#ifndef DRIFTTY_HUD_MINIMAP_PANE_H
#define DRIFTTY_HUD_MINIMAP_PANE_H

#include "driftty/draw/scene.h"

/* Starts zeroed. */
struct minimap_pane {
    struct grid track, marked;
    struct camera camera;
    enum view_style style;
    enum view_palette palette;
    int followed;
    int refresh; /* the refresh period in which the cars were last marked */
};

void minimap_pane_draw(struct minimap_pane *pane, const struct grid *grid,
                       const struct view_scene *scene);
void minimap_pane_free(struct minimap_pane *pane);

#endif
