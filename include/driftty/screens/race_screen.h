/* The screen that plays a race, with its pause menu, and starts the races that follow it. */
#ifndef DRIFTTY_SCREENS_RACE_SCREEN_H
#define DRIFTTY_SCREENS_RACE_SCREEN_H

#include "driftty/app/app.h"
#include "driftty/session/race_session.h"

/* The screen that opens a race on fixed terms, and keeps its result. */
struct race_owner {
    /* Called once for each start, when the race ends or is given up. */
    void (*finished)(struct app *app, void *state, const struct race_session *session);
    void *state;
    struct cup cup; /* the rounds before this one */
};

/* On the setup's track, which it takes over as race_session_start does. `owner` may be null. */
void race_screen_open_on(struct app *app, const struct race_setup *setup, struct track *track,
                         const struct race_owner *owner);
/* Loads the track first. When that fails, a dialog says why. */
bool race_screen_open(struct app *app, const struct race_setup *setup);

/* The paint and number that were chosen in the garage. `loaded` is the app's career, or null. */
struct car_look race_screen_look(const struct profile *profile, const struct career *loaded);

/* Shows the first warning about a track's file, since the race may not be what its author meant. */
void race_screen_show_warnings(struct app *app, const struct warnings *warnings);

/* If that car is the classic, and the player chose none, a line says how to get the drifter. */
void race_screen_offer_drifter(struct app *app, enum car_kind car, const char *how);

/* The player's best lap on record, or 0. Shared records are everyone's, so they give none. */
double race_screen_stored_lap(const struct app *app, const struct track *track, enum car_kind car);

/* Keeps all that a finished session leaves: records, ghost, the last replay, and the file of
 * --record. It is `complete` if it was not given up. Failures are shown as warnings. */
void race_screen_save(struct app *app, struct race_session *session, bool complete);

#endif
