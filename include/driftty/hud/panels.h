/* The panels around a race: where each goes in a window of any size, the minimap, the status line
 * and the key hints. */
#ifndef DRIFTTY_HUD_PANELS_H
#define DRIFTTY_HUD_PANELS_H

#include "driftty/draw/scene.h"

/* A part that is left out has no height. */
struct panels {
    int panes;
    struct rect status[VIEW_PANES]; /* a line above each pane */
    struct rect world[VIEW_PANES];
    struct rect speedometer[VIEW_PANES]; /* a line under the pane, or in the side bar */
    struct rect boost[VIEW_PANES];       /* a line under the pane of a car that has one */
    struct rect side;                    /* the side bar, or the rule between two panes */
    struct rect map, leaderboard;
    struct rect hints;
};

struct panels panels_arrange(int width, int height, const struct view_scene *scene);

/* A cached picture of the track, with a mark for every car. Starts zeroed. */
struct minimap_pane {
    struct grid track, marked;
    struct camera camera;
    enum raster_glyphs glyphs;
    enum view_palette palette;
    int followed;
    int refresh; /* the refresh period in which the cars were last marked */
};

void minimap_pane_draw(struct minimap_pane *pane, const struct grid *grid,
                       const struct view_scene *scene);
void minimap_pane_free(struct minimap_pane *pane);

/* Place, lap, time and item, or lives and shots. On a narrow line the less important figures are
 * left out. The drift score is there if `with_drift`. */
void status_line_draw(const struct grid *grid, const struct view_scene *scene, int car,
                      bool with_drift);
/* The key hints, the caption and the frame rate. */
void status_line_draw_hints(const struct grid *grid, const struct view_scene *scene);

#endif
