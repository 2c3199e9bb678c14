#include "driftty/editor/screen.h"

#include <string.h>

#include "driftty/import/import.h"
#include "driftty/store/catalog.h"
#include "editor/editor.h"

/* The costly checks wait for this much of a pause. */
#define CHECK_DELAY_S 0.4
/* Building a track with more strips and points would make the cursor lag, so it waits for a pause
 * in the editing. */
enum { MOST_BUILT_AT_ONCE = 800 };

enum { PAN_STEPS = 4 };

static const struct {
    uint32_t arrow, letter;
    vec2 way;
} directions[] = {
    {CODE_LEFT, 'h', {-1, 0}},
    {CODE_DOWN, 'j', {0, 1}},
    {CODE_UP, 'k', {0, -1}},
    {CODE_RIGHT, 'l', {1, 0}},
};

/* Other keys that people expect to work, and the commands that they stand for. */
static const struct {
    uint32_t key;
    unsigned modifiers;
    uint32_t command;
} aliases[] = {
    {'z', 0, 'u'},
    {'y', MODIFIER_CONTROL, 'y'},
    {'r', MODIFIER_CONTROL, 'y'},
    {'s', MODIFIER_CONTROL, 's'},
    {CODE_DELETE, 0, 'x'},
    {CODE_BACKSPACE, 0, 'x'},
    {'=', 0, '+'},
    {CODE_PAGE_UP, 0, '+'},
    {CODE_PAGE_DOWN, 0, '-'},
    {CODE_HOME, 0, 'f'},
    {CODE_F1, 0, '?'},
    {CODE_TAB, MODIFIER_SHIFT, 'b'},
};

/* A step is as long across as down: a row, or a tile. */
static void step(struct editor *self, vec2 way, bool pan)
{
    const double length =
        editor_on_tiles(self) ? self->source.tile_size : editor_camera(self).scale * CAMERA_ASPECT;
    const vec2 from = self->cursor;
    editor_move_cursor(self, vec_step(from, way, length * (pan ? PAN_STEPS : 1)));
    if (pan)
        self->centre = vec_add(self->centre, vec_sub(self->cursor, from));
    editor_go_to(self, self->cursor);
}

/* Digits and symbols go by what they type, and letters by their position on the keyboard. */
static uint32_t command_key(const struct key_event *event)
{
    const bool symbol = key_types_symbol(event);
    const uint32_t key = symbol ? event->text : event->code;
    const unsigned modifiers = symbol ? 0 : event->modifiers;
    for (int i = 0; i < COUNT_OF(aliases); i++)
        if (aliases[i].key == key && aliases[i].modifiers == modifiers)
            return aliases[i].command;
    return modifiers & ~(unsigned)MODIFIER_SHIFT ? CODE_NONE : key;
}

static void on_key(struct editor *self, const struct key_event *event)
{
    const bool repeated = event->action == KEY_REPEAT;
    const uint32_t key = command_key(event);
    for (int i = 0; i < COUNT_OF(directions); i++) {
        if (event->code == directions[i].arrow || key == directions[i].letter) {
            step(self, directions[i].way, event->modifiers != 0);
            return;
        }
    }
    if ((key == CODE_ENTER || key == CODE_SPACE) && !repeated)
        editor_press(self);
    else if (key == CODE_ESCAPE && self->gesture != GESTURE_NONE)
        editor_cancel_gesture(self);
    else if (!editor_command_run(self, key == CODE_ESCAPE ? '?' : key, repeated))
        app_global_key(self->app, event);
}

static void on_button(struct editor *self, uint32_t button, vec2 point)
{
    self->dragged = false;
    if (button == CODE_MOUSE_LEFT) {
        /* While painting, a click paints up to there, and only a second on the same spot stops. */
        const bool draws_on = self->gesture == GESTURE_PAINT &&
                              vec_distance(point, self->cursor) > editor_pick_radius(self);
        editor_move_cursor(self, point);
        if (!draws_on)
            editor_press(self);
    } else if (button == CODE_WHEEL_UP || button == CODE_WHEEL_DOWN) {
        if (self->gesture == GESTURE_NONE)
            editor_move_cursor(self, point);
        editor_zoom(self, button == CODE_WHEEL_UP ? 1 : -1);
    } else if (self->gesture != GESTURE_NONE) {
        editor_cancel_gesture(self);
    } else {
        editor_move_cursor(self, point);
        if (button == CODE_MOUSE_RIGHT)
            editor_command_run(self, 'x', false);
        else
            self->gesture = GESTURE_PAN;
    }
}

/* After a click without a drag, painting goes on, and a new mover's far end stays held. */
static void on_release(struct editor *self)
{
    const struct part held = self->selection;
    const bool is_new_mover =
        self->gesture == GESTURE_MOVE && held.kind == PART_MOVER && self->history.open;
    const bool waits = !self->dragged && (self->gesture == GESTURE_PAINT || is_new_mover);
    if (self->gesture != GESTURE_POLYLINE && !waits)
        editor_end_gesture(self);
}

static void on_mouse(struct editor *self, const struct key_event *event)
{
    const struct rect map = editor_map_area(self);
    const struct camera camera = editor_camera(self);
    const vec2 point = camera_point(&camera, event->x - map.x, event->y - map.y);
    const bool on_map = rect_contains(map, event->x, event->y);
    if (event->action == KEY_RELEASE) {
        on_release(self);
    } else if (event->action == KEY_MOTION && self->gesture == GESTURE_PAN) {
        self->centre = vec_add(self->centre, vec_sub(self->cursor, point));
    } else if (event->action == KEY_MOTION && on_map) {
        self->dragged = true;
        editor_move_cursor(self, point);
    } else if (event->action == KEY_PRESS && on_map) {
        on_button(self, event->code, point);
    } else if (event->action == KEY_PRESS && event->code == CODE_MOUSE_LEFT && event->x < map.x) {
        editor_command_run(self, editor_panels_key_at(self, event->y), false);
    }
}

static void on_input(struct app *app, void *state, const struct key_event *event)
{
    (void)app;
    struct editor *self = state;
    if (event->kind == KEY_KIND_MOUSE) {
        self->by_mouse = true;
        on_mouse(self, event);
    } else if (event->kind == KEY_KIND_KEY && event->action != KEY_RELEASE) {
        self->by_mouse = false;
        on_key(self, event);
    }
}

static double update(struct app *app, void *state)
{
    struct editor *self = state;
    app->track_mouse =
        self->by_mouse && (self->gesture == GESTURE_POLYLINE || self->gesture == GESTURE_MOVE);
    const double autosave_due = autosave_update(app, self);
    const enum check_level wanted = self->gesture == GESTURE_NONE ? CHECK_DRIVEN : CHECK_BUILT;
    const double check_due = real_max(self->changed_at, app->last_input) + CHECK_DELAY_S;
    if (self->check_level < wanted && app->now >= check_due) {
        editor_check(self, wanted);
        app->stale = true;
    }
    return self->check_level < wanted ? real_min(autosave_due, check_due) : autosave_due;
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    struct editor *self = state;
    const int size = self->road_outline.count + source_point_count(&self->source);
    editor_check(self, size > MOST_BUILT_AT_ONCE ? CHECK_OUTLINED : CHECK_BUILT);
    editor_panels_draw(self, canvas);
    editor_map_draw(self, canvas);
}

static void uncover(struct app *app, void *state)
{
    struct editor *self = state;
    if (self->has_track)
        autosave_schedule(self); /* discarded work may be open still */
    else
        app_pop(app);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    autosave_finish(state);
    editor_unload(state);
}

static struct editor *push(struct app *app)
{
    static const struct screen_kind kind = {
        .key = on_input,
        .draw = draw,
        .update = update,
        .wait = autosave_update,
        .uncover = uncover,
        .destroy = destroy,
    };
    struct editor *self = app_open(app, &kind, sizeof *self);
    self->app = app;
    return self;
}

void editor_screen_open(struct app *app)
{
    editor_start_open(push(app));
}

/* What looks like a file is saved as that file, and a bare name among the player's tracks. */
static struct track_source new_named_track(const struct race_setup *setup, struct path *path)
{
    struct track_source source =
        edit_new_track(modes[setup->plan.rules.mode].in_arena ? TRACK_ARENA : TRACK_CIRCUIT);
    char name[CATALOG_NAME_SIZE];
    catalog_name_of(setup->track, name);
    text_clean(source.title, sizeof source.title, name, SOURCE_TITLE_WIDTH);
    text_copy(path->text, sizeof path->text, strcmp(name, setup->track) == 0 ? "" : setup->track);
    return source;
}

bool editor_screen_open_on(struct app *app, const struct race_setup *setup, struct error *error)
{
    struct track_source source;
    struct path path = {{0}};
    struct warnings warnings = {0};
    struct error failure;
    const bool imported = import_applies(setup->track), hills = race_setup_has_hills(setup);
    bool is_new = false;
    if (!setup->track[0]) {
        source = race_setup_generate(setup);
    } else if (imported) {
        if (!import_as_track(setup->track, hills, &source, &warnings, error))
            return false;
    } else if (!catalog_read(setup->track, &source, &path, &warnings, &failure)) {
        if (file_exists(path.text))
            return error_set(error, "%s", failure.text);
        is_new = true;
        source = new_named_track(setup, &path);
        app_notice(app, "There is no %s yet, so this is a new track", source.title);
    }
    if (warnings.count > 0)
        app_notice(app, "%s", warnings.kept[0].text);
    struct editor *self = push(app);
    const bool altered = setup->track[0] && !is_new && race_setup_alter(setup, &source);
    if (setup->track[0] && source.kind == TRACK_ARENA && (hills || setup->reverse))
        app_notice(app, "%s needs a road, and this is an arena", hills ? "--hills" : "--reverse");
    else if (hills && source.kind != TRACK_ARENA && !source_has_heights(&source))
        app_notice(app, "It has no hills, since it cannot be driven yet. P adds them");
    if (altered || imported) /* a new track, so that saving it leaves the original alone */
        editor_load(self, source, "", "");
    else
        editor_load(self, source, path.text, path.text[0] ? path.text : setup->track);
    editor_offer_unsaved_work(self);
    return true;
}
