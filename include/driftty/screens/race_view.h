/* What every screen with a live race shares: its input, its picture and its key prompts. */
#ifndef DRIFTTY_SCREENS_RACE_VIEW_H
#define DRIFTTY_SCREENS_RACE_VIEW_H

#include "driftty/app/app.h"
#include "driftty/export/telemetry.h"
#include "driftty/input/key_help.h"
#include "driftty/session/live_race.h"

/* The app's settings, controls and sound. */
struct live_race_io race_view_io(const struct app *app);
/* For a screen's update to return, once it has taken all the steps that are due. */
double race_view_keep_running(struct app *app, const struct live_race *live);
/* If the command line asked for it. Call it every TELEMETRY_TICKS. */
void race_view_write_telemetry(const struct app *app, const struct world *world, int car,
                               bool paused);

/* Both feed the controls and the camera, and return a request for a pause or help, if any. */
enum action race_view_key(struct app *app, struct live_race *live, const struct key_event *event);
enum action race_view_pad(struct app *app, struct live_race *live, int index);

/* `scene` holds what the caller chooses: the HUD, a ghost, the caption, the hints, and options
 * in place of the player's. */
void race_view_draw(const struct app *app, struct live_race *live, const struct grid *grid,
                    struct view_scene scene);

struct key_help race_view_key_help(const struct app *app, const struct rules *rules,
                                   const struct seating *seating, int seat);
/* The line of keys for the bottom of the picture. */
struct key_help_text race_view_hints(const struct app *app, const struct live_race *live,
                                     int width);
/* Over the picture: the keys during the countdown, and later a prompt for a stopped car. */
void race_view_draw_prompts(const struct app *app, const struct live_race *live,
                            const struct canvas *canvas);
/* Text at the foot of the picture; nothing for an empty one. */
void race_view_draw_banner(const struct live_race *live, const struct canvas *canvas,
                           const char *text);

#endif
