#include "editor/editor.h"

#include "driftty/race/race.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"

/* A longer lap, or a more cluttered arena, is left for "driftty check" to drive. */
#define LONGEST_DRIVEN_M 4000.0
enum { MOST_DRIVEN_ARENA_WALLS = 400 };

#define PICK_RADIUS_COLUMNS 1.6
enum { MARGIN_COLUMNS = 2, MARGIN_ROWS = 1 };

/* Metres a column. All are exact in binary, so the cursor lands on tidy numbers. */
static const double scales[] = {0.5, 1,  1.5, 2,  2.5, 3,  4,  5,   6,   7,   8,    10,
                                12,  16, 20,  26, 32,  48, 64, 128, 256, 512, 1024, 2048};

void editor_unload(struct editor *self)
{
    autosave_close(&self->autosave);
    comments_free(&self->file.comments);
    source_free(&self->source);
    history_free(&self->history);
    buffer_free(&self->file.saved);
    buffer_free(&self->file.written);
    lap_log_free(&self->lap);
    road_outline_free(&self->road_outline);
    tile_brush_end(&self->tile_brush);
    *self = (struct editor){.app = self->app};
}

static struct comments read_comments(const char *origin, struct track_source *source)
{
    for (const struct shipped_track *track = shipped_tracks; track->name; track++)
        if (text_same(track->name, origin))
            return comments_read(track->bytes, track->size, source);
    struct buffer text = {0};
    struct comments comments = {0};
    if (!file_is_stream(origin) && file_read(origin, TRACK_FILE_MAX_BYTES, &text, NULL))
        comments = comments_read(text.data, text.size, source);
    buffer_free(&text);
    return comments;
}

void editor_load(struct editor *self, struct track_source source, const char *path,
                 const char *origin)
{
    editor_unload(self);
    self->file.comments = read_comments(origin, &source);
    self->has_track = true;
    self->source = source;
    self->history = history_new(&source);
    self->file.saved = snapshot_take(&source);
    text_copy(self->file.path.text, sizeof self->file.path.text, path);
    self->surface = SURFACE_SAND;
    editor_invalidate(self);
    editor_check(self, CHECK_BUILT);
    const struct box bounds = self->road_outline.bounds;
    self->cursor = self->road_outline.has_finish
                       ? self->road_outline.finish.centre
                       : vec_lerp(bounds.min, bounds.max, self->road_outline.empty ? 0.2 : 0.5);
    self->tool = self->road_outline.empty || source.kind == TRACK_TILES ? TOOL_ROAD : TOOL_SELECT;
    editor_fit(self);
    editor_select_at_cursor(self);
}

bool editor_is_dirty(const struct editor *self)
{
    return self->has_track && !snapshot_same(&self->history.now, &self->file.saved);
}

void editor_invalidate(struct editor *self)
{
    self->check_level = CHECK_NONE;
    self->driven_s = 0;
    self->changed_at = self->app->now;
    autosave_schedule(self);
}

void editor_amend(struct editor *self, const char *what)
{
    history_record(&self->history, &self->source, what);
    editor_invalidate(self);
}

void editor_commit(struct editor *self, const char *what)
{
    editor_amend(self, what);
    history_end_step(&self->history);
}

bool editor_make_bridges(struct editor *self)
{
    if (!source_make_bridges(&self->source))
        return false;
    editor_commit(self, "make a bridge");
    app_notice(self->app, "The road now crosses itself on a bridge");
    return true;
}

static bool is_quick_to_drive(const struct track *track)
{
    return track->length <= LONGEST_DRIVEN_M &&
           (track->gate_count > 0 || track->wall_count <= MOST_DRIVEN_ARENA_WALLS);
}

void editor_check(struct editor *self, enum check_level level)
{
    if (self->check_level >= level)
        return;
    self->check_level = level;
    struct track track = {0};
    bool built = false;
    if (level >= CHECK_BUILT) {
        self->faults.count = 0;
        built = track_build(&track, &self->source, &self->faults);
        self->length = track.length;
    }
    road_outline_free(&self->road_outline);
    self->road_outline = road_outline_make(&self->source, built ? &track : NULL);
    if (built && level == CHECK_DRIVEN && is_quick_to_drive(&track))
        playability_check(&track, &self->driven_s, &self->faults);
    track_free(&track);
    if (self->fault >= self->faults.count)
        self->fault = 0;
}

bool editor_require_drivable(struct editor *self)
{
    editor_check(self, CHECK_BUILT);
    if (self->length > 0)
        return true;
    if (self->road_outline.empty) {
        app_notice(self->app, "Draw a road first");
        return false;
    }
    editor_go_to(self, self->faults.list[self->fault].at);
    app_notice(self->app, "It cannot be driven yet: mend the fault marked !");
    return false;
}

struct rect editor_map_area(const struct editor *self)
{
    const struct term_status *terminal = self->app->terminal;
    return (struct rect){EDITOR_SIDEBAR, 1,
                         int_max(terminal->width, APP_MIN_WIDTH) - EDITOR_SIDEBAR,
                         int_max(terminal->height, APP_MIN_HEIGHT) - 2 - EDITOR_STATUS_ROWS -
                             (source_has_heights(&self->source) ? EDITOR_PROFILE_ROWS : 0)};
}

struct camera editor_camera(const struct editor *self)
{
    const struct rect area = editor_map_area(self);
    return camera_centred(self->centre, scales[self->zoom], area.width, area.height);
}

double editor_pick_radius(const struct editor *self)
{
    return PICK_RADIUS_COLUMNS * scales[self->zoom];
}

void editor_select_at_cursor(struct editor *self)
{
    self->selection = part_find(&self->source, self->cursor, editor_pick_radius(self));
}

/* A quarter of the view at a time, since every scroll sends the whole map down the link. */
static double scroll(double at, double low, double high, double margin)
{
    const double jump = (high - low) / 4;
    if (at < low + margin)
        return at - low - jump;
    return at >= high - margin ? at - high + jump : 0;
}

void editor_go_to(struct editor *self, vec2 point)
{
    const struct camera camera = editor_camera(self);
    const struct box seen = camera_bounds(&camera);
    self->cursor = point;
    self->centre.x += scroll(point.x, seen.min.x, seen.max.x, MARGIN_COLUMNS * camera.scale);
    self->centre.y +=
        scroll(point.y, seen.min.y, seen.max.y, MARGIN_ROWS * CAMERA_ASPECT * camera.scale);
    if (self->gesture == GESTURE_NONE)
        editor_select_at_cursor(self);
}

void editor_zoom(struct editor *self, int direction)
{
    const int zoom = int_clamp(self->zoom - direction, 0, COUNT_OF(scales) - 1);
    self->centre = vec_lerp(self->cursor, self->centre, scales[zoom] / scales[self->zoom]);
    self->zoom = zoom;
}

void editor_fit(struct editor *self)
{
    editor_check(self, CHECK_OUTLINED);
    const struct box bounds = self->road_outline.bounds;
    const struct rect area = editor_map_area(self);
    const double scale = camera_fitted(bounds, area.width - MARGIN_COLUMNS, area.height).scale;
    self->zoom = 0;
    while (self->zoom < COUNT_OF(scales) - 1 && scales[self->zoom] < scale)
        self->zoom++;
    self->centre = vec_lerp(bounds.min, bounds.max, 0.5);
    if (self->gesture == GESTURE_NONE && !box_contains(bounds, self->cursor))
        editor_go_to(self, self->centre);
}
