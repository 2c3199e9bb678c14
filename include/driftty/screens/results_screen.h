/* The screen that shows how a race ended, and asks what to do next. */
#ifndef DRIFTTY_SCREENS_RESULTS_SCREEN_H
#define DRIFTTY_SCREENS_RESULTS_SCREEN_H

#include "driftty/app/app.h"
#include "driftty/session/race_session.h"

/* What the race screen is to do once the screen that covers it has closed. */
enum race_request {
    RACE_RESUME,
    RACE_RESTART,
    RACE_RESTART_WITH_SETTINGS, /* the changed ones, even if that restarts a cup */
    RACE_NEXT,                  /* the cup's next round, or a new track */
    RACE_LEAVE,
};

/* The session is finished. The screen sets `request` before it closes. It is null for a room's
 * race, where the room decides what follows. */
void results_screen_open(struct app *app, const struct race_session *session,
                         enum race_request *request);

/* A cup's points are kept nowhere, so the player is asked before giving one up: from the start of
 * its first race to the end of its last. */
bool cup_dialog_is_needed(const struct race_session *session);
/* Calls `give_up` once the player agrees, or at once if there is no cup to lose. */
void cup_dialog_confirm(struct app *app, const struct race_session *session,
                        void (*give_up)(struct app *app, void *owner), void *owner);

/* Over what the grid holds. What has fallen off the bottom comes in at the top. */
void results_draw_confetti(const struct grid *grid, uint64_t seed, int fallen);

#endif
