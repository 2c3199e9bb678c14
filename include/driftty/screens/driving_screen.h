/* What the screens that drive a car share: keys, gamepads, help, stepping and prompts. They are the
 * race, a lesson, the editor's test drive, and a room's practice and race. */
#ifndef DRIFTTY_SCREENS_DRIVING_SCREEN_H
#define DRIFTTY_SCREENS_DRIVING_SCREEN_H

#include "driftty/export/telemetry.h"
#include "driftty/hud/hud.h"
#include "driftty/screens/screens.h"

struct driving_kind {
    /* Its `key`, `pad`, `update` and `destroy` default to the functions below, and any that
     * replaces one of them should call it. `interrupt` is also called when the program has fallen
     * behind. */
    struct screen_kind screen;
    /* The player has pressed the pause key. */
    void (*pause)(struct app *app, void *state);
    /* The player has pressed the restart key. May be null. */
    void (*restart)(struct app *app, void *state);
    /* Takes the race's next step, and returns false if none is due. */
    bool (*step)(struct app *app, void *state);
    bool has_own_cues; /* so a newcomer is not shown the key for each bend */
};

/* The coming bend of someone who is still shown which key to press. */
struct bend_prompt {
    struct bend_arrow arrow;
    bool pressed;
};

/* The first member of a driving screen's state, which is allocated and starts zeroed. */
struct driving_screen {
    struct driving_kind kind;
    struct live_race live;
    bool running; /* false from a stop until the next update */
    struct bend_prompt bend_prompts[MAX_SEATS];
};

/* Pushes the screen. The caller then starts `live`. */
void driving_screen_open(struct app *app, const struct driving_kind *kind,
                         struct driving_screen *self);
/* Stops the clock, the keys and the sound. Call it before opening a screen over the race. */
void driving_screen_stop(struct driving_screen *self);

void driving_screen_key(struct app *app, void *state, const struct key_event *event);
bool driving_screen_pad(struct app *app, void *state, int index);
double driving_screen_update(struct app *app, void *state);
void driving_screen_destroy(struct app *app, void *state);
/* The usual `step`, in which the autopilot drives if the settings say so. */
bool driving_screen_step(struct app *app, void *state);

/* If the command line asked for it. Call it every TELEMETRY_TICKS. */
void driving_screen_write_telemetry(const struct app *app, const struct world *world, int car,
                                    bool paused);
/* As race_view_draw, with the HUD, and the line of keys unless the scene has hints of its own. */
void driving_screen_draw(const struct app *app, struct driving_screen *self,
                         const struct grid *grid, struct view_scene scene);
/* The line of keys for the bottom of the picture. */
struct key_help_text driving_screen_hints(const struct app *app, const struct live_race *live,
                                          int width);
/* Over the picture: the keys during the countdown, and later a prompt for a stopped car. */
void driving_screen_draw_prompts(const struct app *app, const struct live_race *live,
                                 const struct canvas *canvas);
/* Text at the foot of the picture; nothing for an empty one. */
void driving_screen_draw_banner(const struct live_race *live, const struct canvas *canvas,
                                const char *text);

#endif
