/* A live display of what the keys and gamepads are doing. */
#ifndef DRIFTTY_SCREENS_INPUT_MONITOR_H
#define DRIFTTY_SCREENS_INPUT_MONITOR_H

#include "driftty/app/app.h"

/* It has controls of its own, so that trying a key does not steer a paused race. */
struct input_monitor {
    struct controls *controls;
    struct input_display shown[MAX_SEATS];
};

struct input_monitor input_monitor_make(const struct app *app);
void input_monitor_free(struct input_monitor *monitor);
void input_monitor_key(struct input_monitor *monitor, const struct app *app,
                       const struct key_event *event);
void input_monitor_pad(struct input_monitor *monitor, const struct app *app, int index);
/* Marks the picture stale when the display changes, and returns when to call it again. */
double input_monitor_update(struct input_monitor *monitor, struct app *app);
void input_monitor_draw(const struct input_monitor *monitor, const struct app *app,
                        const struct canvas *canvas, struct rect area, int player);

/* Opens a screen with both players' displays. Only Esc or a gamepad's Start leaves it. */
void input_monitor_open(struct app *app);

#endif
