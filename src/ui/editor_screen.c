#include "driftty/ui/editor_screen.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/edit/place.h"
#include "driftty/store/catalog.h"
#include "driftty/ui/editor_input.h"
#include "driftty/ui/editor_map.h"
#include "driftty/ui/editor_marks.h"
#include "driftty/ui/editor_panels.h"
#include "driftty/ui/editor_recovery.h"
#include "driftty/ui/editor_start.h"

/* The costly checks wait for this much of a pause. */
#define QUIET_S 0.4

static void key(struct app *app, void *state, const struct key_event *event)
{
    (void)app;
    editor_input(state, event);
}

static double update(struct app *app, void *state)
{
    struct editor *self = state;
    app->track_mouse =
        self->by_mouse && (self->gesture == GESTURE_CHAIN || self->gesture == GESTURE_CARRY);
    const enum review wanted = self->gesture == GESTURE_NONE ? REVIEW_DRIVEN : REVIEW_BUILT;
    const double due = real_max(self->changed_at, app->last_input) + QUIET_S;
    if (self->review >= wanted)
        return TERM_FOREVER;
    if (app->now < due)
        return due;
    editor_review(self, wanted);
    app->stale = true;
    return TERM_FOREVER;
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    struct editor *self = state;
    editor_review(self, self->slow_to_build ? REVIEW_SKETCHED : REVIEW_BUILT);
    editor_panels_draw(self, canvas);
    const struct easel easel = {grid_window(&canvas->grid, editor_map_area(self)),
                                editor_camera(self), canvas->fancy};
    editor_map_draw(&easel, &self->source, &self->sketch);
    editor_marks_draw(self, &easel);
}

static void uncover(struct app *app, void *state)
{
    const struct editor *self = state;
    if (!self->has_track)
        app_pop(app);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    editor_recovery_keep(state);
    editor_unload(state);
    free(state);
}

static struct editor *push(struct app *app)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .update = update, .uncover = uncover, .destroy = destroy};
    struct editor *self = MEMORY_NEW(struct editor, 1);
    self->app = app;
    app_push(app, &kind, self);
    return self;
}

void editor_screen_open(struct app *app)
{
    editor_start_open(push(app));
}

/* What looks like a file is saved as that file, and a bare name among the player's tracks. */
static struct track_source begin_named(const struct meeting *meeting, struct path *path)
{
    struct track_source source =
        place_blank(meeting->plan.rules.mode == MODE_PURSUIT ? TRACK_ARENA : TRACK_CIRCUIT);
    char name[CATALOG_NAME_SIZE];
    catalog_name_of(meeting->track, name);
    text_clean(source.title, sizeof source.title, name, SOURCE_TITLE_WIDTH);
    text_copy(path->text, sizeof path->text,
              strcmp(name, meeting->track) == 0 ? "" : meeting->track);
    return source;
}

bool editor_screen_open_on(struct app *app, const struct meeting *meeting, struct error *error)
{
    struct track_source source;
    struct path path = {{0}};
    struct warnings warnings = {0};
    struct error failure;
    if (!meeting->track[0]) {
        source = editor_start_generated(meeting);
    } else if (!catalog_read(meeting->track, &source, &path, &warnings, &failure)) {
        if (file_exists(path.text))
            return error_set(error, "%s", failure.text);
        source = begin_named(meeting, &path);
        app_notice(app, "There is no %s yet, so this is a new track", source.title);
    }
    if (warnings.count > 0)
        app_notice(app, "%s", warnings.kept[0].text);
    struct editor *self = push(app);
    editor_load(self, source, path.text);
    editor_recovery_offer(self);
    return true;
}
