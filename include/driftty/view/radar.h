/* The minimap during a race: a kept picture of the track, with a mark for every car. */
#ifndef DRIFTTY_VIEW_RADAR_H
#define DRIFTTY_VIEW_RADAR_H

#include "driftty/view/view.h"

/* Starts zeroed. */
struct radar {
    struct grid track, marked;
    struct camera camera;
    enum view_style style;
    enum view_palette palette;
    int followed;
    int beat; /* of the refresh rate, when the cars were last marked */
};

void radar_draw(struct radar *radar, const struct grid *grid, const struct view_scene *scene);
void radar_free(struct radar *radar);

#endif
