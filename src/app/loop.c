#include "driftty/app/loop.h"

#include "driftty/app/preferences.h"
#include "driftty/os/clock.h"

static void handle(struct app *app, struct term *term, const struct term_event *event,
                   struct grid *grid)
{
    switch (event->kind) {
    case TERM_EVENT_FRAME:
        grid_resize(grid, app->terminal->width, app->terminal->height);
        app_draw(app, grid);
        term_show(term, grid);
        break;
    case TERM_EVENT_KEY:
        app_key(app, &event->key);
        break;
    case TERM_EVENT_STALL:
    case TERM_EVENT_RESUME:
        app_interrupt(app);
        app->stale = true;
        break;
    case TERM_EVENT_RESIZE:
    case TERM_EVENT_STATUS:
        app->stale = true;
        break;
    case TERM_EVENT_QUIT:
    case TERM_EVENT_HANG_UP:
        app->done = true;
        break;
    case TERM_EVENT_DEADLINE:
        break;
    }
}

void loop_run(struct app *app, struct term *term)
{
    struct grid grid = {0};
    for (;;) {
        const double wake = app_update(app, clock_now());
        if (app->done)
            break;
        struct term_options options = preferences_term(&app->config.settings, app->options.kiosk);
        if (app->track_mouse)
            options.mouse = TERM_MOUSE_MOTION;
        term_configure(term, &options);

        const struct term_event event = term_wait(term, wake, app->stale);
        /* A key acts on the race as it is now, and a frame shows it as it is now. */
        if (event.kind == TERM_EVENT_KEY || event.kind == TERM_EVENT_FRAME)
            app_update(app, event.time);
        if (!app->done)
            handle(app, term, &event, &grid);
    }
    app_quit(app);
    grid_free(&grid);
}
