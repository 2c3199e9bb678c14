/* Connects the app to a terminal. */
#include "driftty/app/app.h"

#include "driftty/draw/terrain.h"
#include "driftty/os/clock.h"

struct term_options app_term_options(const struct settings *settings, const struct profile *profile)
{
    return (struct term_options){
        .colors = settings->colors,
        .pattern_of = terrain_pattern,
        .fps = settings->fps,
        .fallback_rate = settings->fallback_rate,
        .mouse = TERM_MOUSE_CLICKS,
        .fixed_detail = settings->view.detail != VIEW_DETAIL_AUTO,
        .wants_blocks = settings->view.style == VIEW_STYLE_BLOCKS,
        .forbid_suspend = !profile->may_suspend,
        .max_width = profile->max_width,
        .max_height = profile->max_height,
        .frame_cpu_fraction = profile->frame_cpu_fraction,
    };
}

static void handle_term_event(struct app *app, struct term *term, const struct term_event *event,
                              struct grid *grid)
{
    const enum term_event_kind kind = event->kind;
    app->stale |= kind != TERM_EVENT_DEADLINE && kind != TERM_EVENT_KEY;
    if (kind == TERM_EVENT_FRAME) {
        grid_resize(grid, app->terminal->width, app->terminal->height);
        app_draw(app, grid);
        term_show(term, grid, app->moving);
    } else if (kind == TERM_EVENT_KEY) {
        app_key(app, &event->key);
    } else if (kind == TERM_EVENT_STALL || kind == TERM_EVENT_RESUME) {
        app_interrupt(app);
    } else if (kind == TERM_EVENT_QUIT || kind == TERM_EVENT_HANG_UP) {
        app->done = true;
    }
    if (kind == TERM_EVENT_RESUME)
        controls_drop_throttle(app->controls);
}

void app_run(struct app *app, struct term *term)
{
    struct grid grid = {0};
    for (;;) {
        const double wake = app_update(app, clock_now());
        if (app->done)
            break;
        struct term_options options = app_term_options(&app->config.settings, &app->profile);
        if (app->track_mouse)
            options.mouse = TERM_MOUSE_MOTION;
        options.wants_blocks |= app->wants_blocks;
        options.watched = app->room.descriptor;
        term_configure(term, &options);

        const struct term_event event = term_wait(term, wake, app->stale);
        /* A key acts on the race as it is now, and a frame shows it as it is now. */
        if (event.kind == TERM_EVENT_KEY || event.kind == TERM_EVENT_FRAME)
            app_update(app, event.time);
        if (!app->done)
            handle_term_event(app, term, &event, &grid);
    }
    app_quit(app);
    grid_free(&grid);
}
