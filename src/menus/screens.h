/* The screens that the title leads to, and the demo and career that some of them share. */
#ifndef DRIFTTY_MENUS_SCREENS_H
#define DRIFTTY_MENUS_SCREENS_H

#include "driftty/career/career.h"
#include "driftty/screens/screens.h"

/* A race among rivals, which runs in a menu. Starts zeroed, and must not be moved. */
struct demo {
    struct live_race live;
    bool frozen; /* on a slow link, and for good: a still picture makes any link seem fast */
};

/* For a screen's update. Returns when it must be called next. */
double demo_update(struct app *app, struct demo *demo);
void demo_draw(const struct app *app, struct demo *demo, const struct grid *grid,
               const struct view_options *options);

/* Makes that view and style the player's, and saves both. */
void picture_choose(struct app *app, const struct view_options *options);

void setup_screen_open(struct app *app);
/* The race starts at once, and leaving it shows the form. */
void setup_screen_open_race(struct app *app);
/* In the list of tracks. The form closes too if that is left without a choice. */
void setup_screen_open_tracks(struct app *app);

/* Starts on the setup's track. `picked` is called once the list has closed, with the setup as
 * the choice has changed it; the first two choices are a generated track and the daily one. */
void track_picker_open(struct app *app, const struct race_setup *setup,
                       void (*picked)(struct app *app, void *owner, const struct race_setup *setup),
                       void *owner);

/* In the middle of a page whose list has no rows. */
void menu_draw_empty(const struct canvas *canvas, const char *heading, const char *advice);

void garage_screen_open(struct app *app);
void garage_draw_car(const struct app *app, const struct grid *grid, enum car_kind car,
                     struct car_look look, double heading);
void records_screen_open(struct app *app);
void replay_browser_open(struct app *app);
void daily_screen_open(struct app *app);
void career_screen_open(struct app *app);
/* A medal's letter on its colour, at the start of that row. */
void career_draw_mark(const struct grid *grid, int y, enum medal medal);
/* The career must have been loaded. */
void ending_screen_open(struct app *app);

/* Only in an arcade. */
void leaderboard_screen_open(struct app *app);
void account_open(struct app *app);

/* What the title says of an arcade's people. Starts zeroed, and stays empty outside an arcade. */
struct arcade_summary {
    uint64_t visitor;
    double refresh_at;
    struct {
        char name[NAME_SIZE];
        double lap;
    } leaders[3]; /* of today's daily */
    int leader_count;
    struct buffer online, beaten;
    struct file_list beaten_on; /* the names of leaderboards */
};

/* Returns when to call it again. */
double arcade_summary_update(struct app *app, struct arcade_summary *self);
/* Its lines start at that row, and the leaders are in the bottom right corner. */
void arcade_summary_draw(const struct arcade_summary *self, const struct grid *grid, int y);
/* What it has said of being beaten is not said on the next visit. */
void arcade_summary_close(struct arcade_summary *self);

/* It goes on to the later lessons, and saves each pass. The career must have been loaded. */
void lesson_screen_open(struct app *app, enum lesson_kind lesson);

/* The career, with whatever other games have stored meanwhile. It stays at one address while the
 * app lasts. */
struct career *career_progress_load(struct app *app);
/* A failure is a warning, and the next save makes up for it. */
void career_progress_save(struct app *app);

#endif
