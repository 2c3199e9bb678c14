/* The race that the title and the choice of picture show. */
#include "menus/screens.h"

#define IDLE_S 60.0

enum { CARS = 6, HEAD_START_TICKS = COUNTDOWN_TICKS + 2 * TICKS_PER_SECOND };

static void start(const struct app *app, struct live_race *live)
{
    const struct settings defaults = settings_default();
    struct race_setup setup = race_setup_make_for_menu(&defaults, 0);
    setup.plan.rules.cars = CARS;
    setup.plan.difficulty = DIFFICULTY_HARD;
    struct track track;
    race_setup_load_track(&setup, &track, NULL);
    live->io.settings = &app->config.settings;
    live_race_start(live, &setup, &track, app->now);
    live->camera = race_car_in_place(live->session.race, CARS / 2);
    while (live->session.race->world.tick < HEAD_START_TICKS) {
        live->clock = app->now - 2 * TICK_S;
        live_race_step(live, app->now);
    }
}

double demo_update(struct app *app, struct demo *demo)
{
    struct live_race *live = &demo->live;
    if (!live->session.race || live->session.race->world.over)
        start(app, live);
    demo->frozen |= app->terminal->slow;
    if (demo->frozen || app->now - app->last_input > IDLE_S) {
        live_race_resume(live, app->now);
        return TERM_FOREVER;
    }
    while (live_race_step(live, app->now))
        continue;
    return race_view_keep_running(app, live);
}

void demo_draw(const struct app *app, struct demo *demo, const struct grid *grid,
               const struct view_options *options)
{
    if (!demo->live.session.race) /* a dialog may have covered its screen from the start */
        start(app, &demo->live);
    race_view_draw(app, &demo->live, grid, (struct view_scene){.options = options});
}
