/* The lines of text above and below the race: a driver's status, and the key hints. */
#ifndef DRIFTTY_HUD_STATUS_LINE_H
#define DRIFTTY_HUD_STATUS_LINE_H

#include "driftty/draw/scene.h"

/* Place, lap, time and item, or lives and shots. On a narrow line the less important figures are
 * left out. The drift score is there if `with_drift`. */
void status_line_draw(const struct grid *grid, const struct view_scene *scene, int car,
                      bool with_drift);
/* The key hints, the caption and the frame rate. */
void status_line_draw_hints(const struct grid *grid, const struct view_scene *scene);

#endif
