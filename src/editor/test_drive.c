/* Runs the open track with no records and no replay: the player drives, or a rival laps while its
 * gains are tuned. */
#include "driftty/ai/rivals.h"
#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/screens/driving_screen.h"
#include "driftty/session/race_setup.h"
#include "editor/editor.h"

enum { GAIN_ROWS = PROPERTY_KD - PROPERTY_KP + 1 };
enum { PANEL_WIDTH = 30, LABEL_WIDTH = 4, LAP_COLUMNS = 7 };

struct drive {
    struct driving_screen driving;
    struct editor *editor;
    bool rival, paused;
    struct list gains;
};

static void start(struct app *app, struct drive *self)
{
    const struct track_source *source = &self->editor->source;
    struct race_setup setup = race_setup_make(&app->config.settings, 1);
    setup.fixed_laps = true;
    const bool arena = source->kind == TRACK_ARENA;
    setup.plan.rules = (struct rules){.mode = MODE_RACE,
                                      .laps = RULES_MAX_LAPS,
                                      .cars = 1,
                                      .players = arena || !self->rival,
                                      .items = !self->rival && source->box_count > 0};
    rules_set_car(&setup.plan.rules, race_setup_car(&app->config.settings, true));
    /* Like the editor's Race, it takes the hills of the settings. */
    struct track_source hilly = source_clone(source);
    race_setup_alter(&setup, &hilly);
    struct track track;
    if (!track_build(&track, &hilly, NULL))
        track_build(&track, source, NULL);
    source_free(&hilly);
    live_race_start(&self->driving.live, &setup, &track, app->now);
    self->driving.live.session.race->autopilot[0] = self->rival;
    self->driving.live.overlay = arena && self->rival;
    if (!self->rival)
        lap_log_free(&self->editor->lap);
}

static bool is_tuning(const struct drive *self)
{
    return self->rival && self->driving.live.session.race->rivals;
}

/* Until then, the list has only the row that leads to them. */
static bool shows_gains(const struct drive *self)
{
    return self->gains.count > 1;
}

static void describe(const void *owner, int index, struct row *row)
{
    const struct drive *self = owner;
    if (!shows_gains(self) || index == GAIN_ROWS) {
        row_set(row, ROW_ACTION, shows_gains(self) ? "Default gains" : "More", "");
        return;
    }
    const struct track_source tuned = {.gains = rivals_track_gains(&self->editor->source)};
    const enum property property = (enum property)(PROPERTY_KP + index);
    row_set(row, ROW_CHOICE, properties[property].label,
            property_text(property, &tuned, (struct part){0}).text);
}

static void tune(struct drive *self, const struct key_event *event)
{
    struct track_source *source = &self->editor->source;
    const enum list_result result = list_key(&self->gains, event);
    const int row = self->gains.cursor;
    if (!shows_gains(self)) {
        self->gains.count += result == LIST_CHOSEN ? GAIN_ROWS : 0;
        return;
    }
    if (row == GAIN_ROWS && result == LIST_CHOSEN) {
        source->has_gains = false;
        source->gains = (struct gains){0};
    } else if (row < GAIN_ROWS && (result == LIST_LESS || result == LIST_MORE)) {
        source->gains = rivals_track_gains(source);
        source->has_gains = true;
        property_step((enum property)(PROPERTY_KP + row), source, (struct part){0},
                      result == LIST_MORE ? 1 : -1);
    } else {
        return;
    }
    rivals_set_gains(self->driving.live.session.race->rivals, rivals_track_gains(source));
    editor_amend(self->editor, "tune the gains");
}

static void interrupt(struct app *app, void *state)
{
    (void)app;
    struct drive *self = state;
    self->paused = !self->rival;
    driving_screen_stop(&self->driving);
}

static void leave(struct app *app, void *state)
{
    (void)state;
    app_pop(app);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct drive *self = state;
    if (!self->rival) {
        self->paused &= event->action != KEY_PRESS;
        if (app_key_action(app, event) == ACTION_NONE && menu_key_shortcut(event) == 't')
            app_pop(app);
        else
            driving_screen_key(app, self, event);
    } else if (menu_key_shortcut(event) == 'w') {
        app_pop(app);
    } else if (menu_key_shortcut(event) == 'r') {
        start(app, self);
    } else if (!app_back_or_global_key(app, event) && is_tuning(self)) {
        tune(self, event);
    }
}

static bool pad(struct app *app, void *state, int index)
{
    struct drive *self = state;
    self->paused &= !app->pads[index].pressed;
    return !self->rival && driving_screen_pad(app, self, index);
}

static bool step(struct app *app, void *state)
{
    struct drive *self = state;
    struct live_race *live = &self->driving.live;
    if (live->world->over)
        start(app, self);
    if (self->rival)
        return live_race_step(live, app->now);
    if (!driving_screen_step(app, self))
        return false;
    lap_log_observe(&self->editor->lap, live->world);
    return true;
}

static double update(struct app *app, void *state)
{
    const struct drive *self = state;
    return self->paused ? TERM_FOREVER : driving_screen_update(app, state);
}

static void draw_laps(const struct progress *progress, const struct canvas *canvas,
                      struct rect line)
{
    const int x = grid_text(&canvas->grid, line.x, line.y, pens[ROLE_DIM],
                            progress->laps ? "laps" : "no lap yet");
    const int shown = int_min(progress->laps, (line.x + line.width - x) / LAP_COLUMNS);
    for (int i = 0; i < shown; i++) {
        const double lap = progress->lap_times[progress->laps - shown + i];
        grid_text_right(&canvas->grid, x + (i + 1) * LAP_COLUMNS, line.y,
                        pens[lap == laps_best_time(progress) ? ROLE_GOOD : ROLE_TEXT],
                        number_time(lap).text);
    }
}

static void draw_gains(struct drive *self, const struct canvas *canvas)
{
    const struct rect pane = view_pane(self->driving.live.view, 0);
    const int height = self->gains.count + 3;
    struct rect area = canvas_box(
        canvas, (struct rect){pane.x, pane.y + pane.height - height, PANEL_WIDTH, height},
        shows_gains(self) ? "Steering gains" : "Rival");
    draw_laps(&self->driving.live.session.race->world.progress[0], canvas,
              rect_cut_bottom(&area, 1));
    list_draw(&self->gains, canvas, area);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    static const char exit_hint[] = "T editor  ";
    struct drive *self = state;
    const char *more = shows_gains(self) ? "arrows tune  " : "Enter more  ";
    const int width = canvas->grid.width - (int)sizeof exit_hint;
    const struct formatted_text hints =
        self->rival ? text_format("W editor  %sR restart", is_tuning(self) ? more : "")
                    : text_format("%s%s", exit_hint,
                                  driving_screen_hints(app, &self->driving.live, width).text);
    driving_screen_draw(app, &self->driving, &canvas->grid,
                        (struct view_scene){.caption = "test drive", .hints = hints.text});
    if (is_tuning(self))
        draw_gains(self, canvas);
    else if (self->paused)
        grid_text_centred(&canvas->grid, canvas->grid.height / 2, pens[ROLE_SELECTED],
                          "  Paused. Any key goes on  ");
    else
        driving_screen_draw_prompts(app, &self->driving.live, canvas);
}

static void destroy(struct app *app, void *state)
{
    struct drive *self = state;
    struct editor *editor = self->editor;
    if (!self->rival && lap_log_fits(&editor->lap, &editor->source))
        app_notice(app, "Best lap %s. C copies its speeds to the nodes, for the rivals",
                   number_time(editor->lap.best).text);
    history_end_step(&editor->history);
    driving_screen_destroy(app, self);
}

static void open_drive(struct editor *editor, bool rival)
{
    static const struct driving_kind kind = {
        .screen = {.key = key,
                   .draw = draw,
                   .update = update,
                   .pad = pad,
                   .interrupt = interrupt,
                   .destroy = destroy},
        .pause = leave,
        .step = step,
    };
    if (!editor_require_drivable(editor))
        return;
    struct drive *self = MEMORY_NEW(struct drive, 1);
    self->editor = editor;
    driving_screen_open(editor->app, &kind, &self->driving);
    self->rival = rival;
    self->gains =
        (struct list){.describe = describe, .owner = self, .count = 1, .label_width = LABEL_WIDTH};
    start(editor->app, self);
}

void editor_test_drive(struct editor *editor)
{
    open_drive(editor, false);
}

void editor_watch_rival(struct editor *editor)
{
    open_drive(editor, true);
}
