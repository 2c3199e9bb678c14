/* The screens that the title leads to, and the career that some of them share. */
#ifndef DRIFTTY_MENUS_SCREENS_H
#define DRIFTTY_MENUS_SCREENS_H

#include "driftty/app/app.h"
#include "driftty/career/career.h"

struct setup_preset {
    enum mode mode;
    int players;
    bool pick_track; /* start in the list of tracks, and close if that is left without a choice */
};

void setup_screen_open(struct app *app, struct setup_preset preset);

/* Starts on the setup's track. `picked` is called once the list has closed, with the setup as
 * the choice has changed it; the first two choices are a generated track and the daily one. */
void track_picker_open(struct app *app, const struct race_setup *setup,
                       void (*picked)(struct app *app, void *owner, const struct race_setup *setup),
                       void *owner);

void garage_screen_open(struct app *app);
void records_screen_open(struct app *app);
void replay_browser_open(struct app *app);
void daily_screen_open(struct app *app);
void career_screen_open(struct app *app);

/* Only in an arcade. */
void leaderboard_screen_open(struct app *app);
void account_open(struct app *app);

/* It goes on to the later lessons, and saves each pass. The career must have been loaded. */
void lesson_screen_open(struct app *app, enum lesson_kind lesson);

/* The career, with whatever other games have stored meanwhile. It stays at one address while the
 * app lasts. */
struct career *career_progress_load(struct app *app);
/* A failure is a warning, and the next save makes up for it. */
void career_progress_save(struct app *app);

#endif
