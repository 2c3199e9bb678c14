/* The line under a replay: what it is doing, and a bar that shows where it is and can be dragged.
 */
#ifndef DRIFTTY_SCREENS_REPLAY_TIMELINE_H
#define DRIFTTY_SCREENS_REPLAY_TIMELINE_H

#include "driftty/game/progress.h"
#include "driftty/term/key.h"
#include "driftty/widgets/canvas.h"

/* Starts zeroed but for `ticks`. */
struct timeline {
    int ticks;
    struct rect bar; /* as last drawn */
    bool dragging;
};

/* The ends of that car's laps are marked. */
void timeline_draw(struct timeline *timeline, const struct canvas *canvas, int y, const char *state,
                   int tick, const struct progress *laps);
/* Whether the event is a click or a drag on the bar, and if so, to which tick. */
bool timeline_mouse(struct timeline *timeline, const struct key_event *event, int *tick);

#endif
