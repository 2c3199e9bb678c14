/* Where the parts of the race screen go, for a window of any size. */
#ifndef DRIFTTY_HUD_PANELS_H
#define DRIFTTY_HUD_PANELS_H

#include "driftty/draw/scene.h"

/* A part that is left out has no height. */
struct panels {
    int panes;
    struct rect status[VIEW_PANES]; /* a line above each pane */
    struct rect world[VIEW_PANES];
    struct rect
        speedometer[VIEW_PANES];   /* the speedometer: a line under the pane, or in the side bar */
    struct rect boost[VIEW_PANES]; /* a line under the pane of a car that has one */
    struct rect side;              /* the side bar, or the rule between two panes */
    struct rect map, leaderboard;
    struct rect hints;
};

struct panels panels_arrange(int width, int height, const struct view_scene *scene);

#endif
