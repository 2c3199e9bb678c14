/* Shows a live race on a screen, whether someone drives in it or not. */
#ifndef DRIFTTY_SCREENS_RACE_VIEW_H
#define DRIFTTY_SCREENS_RACE_VIEW_H

#include "driftty/app/app.h"
#include "driftty/input/key_help.h"
#include "driftty/session/live_race.h"

/* The app's settings, controls and sound. */
struct live_race_io race_view_io(const struct app *app);
/* For a screen's update to return, once it has taken all the steps that are due. */
double race_view_keep_running(struct app *app, const struct live_race *live);

/* `scene` holds what the caller chooses: the HUD, a ghost, the caption, the hints, and options
 * in place of the player's. */
void race_view_draw(const struct app *app, struct live_race *live, const struct grid *grid,
                    struct view_scene scene);

struct key_help race_view_key_help(const struct app *app, const struct rules *rules,
                                   const struct seating *seating, int seat);

#endif
