#include "driftty/screens/screens.h"

#include "driftty/app/dialog.h"
#include "driftty/draw/colors.h"
#include "driftty/store/replay_file.h"

#define LONGEST_GAP_S 0.5
#define LONGEST_SLEEP_S (1.0 / 30)
/* Faster playback is muted, since its sound would be noise. */
#define MAX_AUDIBLE_RATE 2.0

enum {
    SKIP_TICKS = 5 * TICKS_PER_SECOND,
    PAGE_TICKS = 30 * TICKS_PER_SECOND,
    FRAME_TICKS = TICKS_PER_SECOND / 30,
    /* Played without drawing before the target of a seek, for skid marks and a steady camera. */
    PREROLL_TICKS = 2 * TICKS_PER_SECOND,
    CONTROL_ROWS = 2,
    STATE_WIDTH = 12,
};

static const struct speed {
    double rate;
    const char *name;
} speeds[] = {{0.125, "1/8"}, {0.25, "1/4"}, {0.5, "1/2"}, {1, "1"}, {2, "2"}, {4, "4"}, {8, "8"}};
enum { NORMAL_SPEED = 3 };

static const char key_list[] = "Space        pause, or play\n"
                               "Left Right   5 s back or on (PgUp PgDn: 30 s)\n"
                               ", .          a frame back or on\n"
                               "0 to 9       jump by tenths, or click the bar\n"
                               "Up Down      faster or slower\n"
                               "Tab          follow the next car\n"
                               "T            trackside cameras, as on television";

struct viewer {
    const struct replay *replay;
    struct playback *playback;
    const struct world *world; /* the playback's */
    struct world final;
    struct view *view;
    struct rect bar; /* for seeking, as last drawn */
    bool dragging;

    double clock; /* the time that has been played up to */
    int speed;
    bool paused;
    int car;
    bool split, trackside;
};

static bool at_end(const struct viewer *self)
{
    return self->world->tick == self->replay->ticks;
}

/* By the race clock, to agree with the HUD. */
static struct formatted_text clock_text(int tick)
{
    const int seconds = int_max(tick - COUNTDOWN_TICKS, 0) / TICKS_PER_SECOND;
    return text_format("%d:%02d", seconds / 60, seconds % 60);
}

static int column_of(const struct viewer *self, double tick)
{
    const double fraction = real_clamp(tick / int_max(self->replay->ticks, 1), 0, 1);
    return self->bar.x + int_round(fraction * (self->bar.width - 1));
}

/* The ends of the followed car's laps are marked on it. */
static void draw_bar(const struct viewer *self, const struct canvas *canvas)
{
    static const struct bar_glyphs {
        uint32_t played, ahead, lap, thumb;
    } plain = {'=', '-', '|', 'O'}, unicode = {0x2501, 0x2500, 0x253c, GLYPH_FULL_BLOCK};
    const struct grid *grid = &canvas->grid;
    const struct bar_glyphs *glyphs = canvas->unicode ? &unicode : &plain;
    const struct progress *laps = &self->final.progress[self->car];
    const struct rect bar = self->bar;
    const int thumb = column_of(self, self->world->tick);
    grid_fill(grid, bar, glyphs->ahead, pens[ROLE_RULE]);
    grid_fill(grid, (struct rect){bar.x, bar.y, thumb - bar.x, 1}, glyphs->played,
              pens[ROLE_ACCENT]);

    const bool marks_fit = laps->laps <= bar.width / 3;
    double lap_end = COUNTDOWN_TICKS;
    for (int lap = 0; marks_fit && lap < laps->laps; lap++) {
        lap_end += laps->lap_times[lap] * TICKS_PER_SECOND;
        grid_put(grid, column_of(self, lap_end), bar.y, glyphs->lap, pens[ROLE_TEXT]);
    }
    grid_put(grid, thumb, bar.y, glyphs->thumb, pens[ROLE_STRONG]);
}

/* The line under the picture: the state of the playback, and the bar between two times. */
static void draw_timeline(struct viewer *self, const struct canvas *canvas)
{
    const struct grid *grid = &canvas->grid;
    const int y = grid->height - CONTROL_ROWS;
    const char *state = at_end(self) ? "ENDED" : self->paused ? "PAUSED" : "REPLAY";
    grid_fill(grid, (struct rect){0, y, grid->width, 1}, ' ', pens[ROLE_TEXT]);
    grid_printf(grid, 1, y, pens[ROLE_ACCENT], "%s x%s", state, speeds[self->speed].name);
    const int end = grid_text_right(grid, grid->width - 1, y, pens[ROLE_DIM],
                                    clock_text(self->replay->ticks).text);
    const int start = 1 + STATE_WIDTH + grid->width - end;
    grid_text_right(grid, start, y, pens[ROLE_STRONG], clock_text(self->world->tick).text);
    self->bar = (struct rect){start + 1, y, int_max(end - start - 2, 2), 1};
    draw_bar(self, canvas);
}

static void step(struct viewer *self)
{
    playback_seek(self->playback, self->world->tick + 1);
    view_observe(self->view, self->world, &self->playback->events);
}

static void seek(struct viewer *self, int tick)
{
    tick = int_clamp(tick, 0, self->replay->ticks);
    if (tick < self->world->tick || tick > self->world->tick + PREROLL_TICKS) {
        view_reset(self->view);
        playback_seek(self->playback, tick - PREROLL_TICKS);
    }
    while (self->world->tick < tick)
        step(self);
}

static double update(struct app *app, void *state)
{
    struct viewer *self = state;
    const double rate = speeds[self->speed].rate;
    const bool stopped = self->paused || self->dragging || at_end(self);
    app->track_mouse = self->dragging;
    if (stopped || app->now - self->clock > LONGEST_GAP_S)
        self->clock = app->now;
    if (stopped || rate > MAX_AUDIBLE_RATE)
        audio_quiet(app->audio);
    if (stopped)
        return TERM_FOREVER;

    while (app->now - self->clock >= TICK_S / rate && !at_end(self)) {
        self->clock += TICK_S / rate;
        step(self);
        if (rate <= MAX_AUDIBLE_RATE)
            audio_follow(
                app->audio, self->world, &self->playback->events,
                (struct listeners){self->car,
                                   self->split ? 2 : 1,
                                   {view_turned(self->view, 0), view_turned(self->view, 1)}});
    }
    app->stale = app->moving = true;
    return app->now + LONGEST_SLEEP_S;
}

/* With two players, the split screen comes between the last car and the first. */
static void change_car(struct viewer *self, int change)
{
    const int cars = self->world->rules.cars; /* not the hunters, which come and go */
    const int choices = cars + (self->world->rules.players == MAX_SEATS);
    const int choice = int_wrap((self->split ? cars : self->car) + change, choices);
    self->split = choice == cars;
    self->car = self->split ? 0 : choice;
}

static void toggle_pause(struct viewer *self)
{
    self->paused = !self->paused && !at_end(self);
    if (at_end(self))
        seek(self, 0);
}

static void handle_menu_key(struct app *app, struct viewer *self, enum menu_key menu_key)
{
    static const int skips[] = {
        [MENU_KEY_LEFT] = -SKIP_TICKS,        [MENU_KEY_RIGHT] = SKIP_TICKS,
        [MENU_KEY_PAGE_UP] = -PAGE_TICKS,     [MENU_KEY_PAGE_DOWN] = PAGE_TICKS,
        [MENU_KEY_FIRST] = -REPLAY_MAX_TICKS, [MENU_KEY_LAST] = REPLAY_MAX_TICKS,
    };
    if (menu_key == MENU_KEY_UP || menu_key == MENU_KEY_DOWN)
        self->speed =
            int_clamp(self->speed + (menu_key == MENU_KEY_UP ? 1 : -1), 0, COUNT_OF(speeds) - 1);
    else if (menu_key == MENU_KEY_NEXT_TAB || menu_key == MENU_KEY_PREVIOUS_TAB)
        change_car(self, menu_key == MENU_KEY_NEXT_TAB ? 1 : -1);
    else if (menu_key == MENU_KEY_ACCEPT)
        toggle_pause(self);
    else if (menu_key == MENU_KEY_BACK)
        app_pop(app);
    else
        seek(self, self->world->tick + skips[menu_key]);
}

static void handle_shortcut(struct app *app, struct viewer *self, const struct key_event *event)
{
    const uint32_t code = menu_key_shortcut(event);
    const enum action action = app_key_action(app, event);
    if (event->action != KEY_RELEASE && (event->text == ',' || event->text == '.')) {
        self->paused = true;
        seek(self, self->world->tick + (event->text == '.' ? FRAME_TICKS : -FRAME_TICKS));
    } else if (code >= '0' && code <= '9') {
        seek(self, self->replay->ticks * (int)(code - '0') / 10);
    } else if (code == '?') {
        dialog_message(app, "Replay keys", key_list);
    } else if (code == 't' || (code && action == ACTION_VIEW && self->trackside)) {
        self->trackside = !self->trackside;
    } else if (code && action == ACTION_PAUSE) {
        toggle_pause(self);
    } else if (code && action == ACTION_CAMERA) {
        change_car(self, 1);
    } else if (code) {
        app_global_action(app, action);
    }
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct viewer *self = state;
    const struct rect bar = self->bar;
    if (menu_key_is_click(event))
        self->dragging = rect_contains(bar, event->x, event->y);
    else if (event->action != KEY_MOTION || event->code != CODE_MOUSE_LEFT)
        self->dragging = false;
    if (self->dragging)
        seek(self, int_round((double)(event->x - bar.x) / (bar.width - 1) * self->replay->ticks));
    else if (menu_key_of(event) != MENU_KEY_NONE)
        handle_menu_key(app, self, menu_key_of(event));
    else if (event->kind == KEY_KIND_KEY)
        handle_shortcut(app, self, event);
}

static void draw_hints(const struct viewer *self, const struct canvas *canvas)
{
    const char *space = at_end(self) ? "again" : self->paused ? "play" : "pause";
    const struct formatted_text tab =
        text_format("Tab car: %s  ", self->split ? "both" : self->replay->roster.names[self->car]);
    const struct formatted_text hints =
        text_format("Space %s  Left/Right seek  T TV  %s? keys  Up/Down speed  Esc back", space,
                    self->world->rules.cars > 1 ? tab.text : "");
    canvas_hints(canvas, hints.text);
}

/* As on television: who this is, and how their race stands. */
static void draw_caption(const struct view_scene *scene, const struct grid *picture)
{
    const struct world *world = scene->world;
    const int car = scene->follow[0], y = picture->height - 2;
    const struct progress *progress = &world->progress[car];
    const struct livery livery = scene_livery(scene, car);
    const struct pen pen = pen_on_panel(COLOR_WHITE);
    int x = 2;
    if (world->rules.cars > 1)
        x = grid_printf(picture, x, y, pen_black_on(COLOR_WHITE), " %s ",
                        number_ordinal(progress->place).text);
    x = grid_printf(picture, x, y, livery_badge(livery), " %s ", scene->roster->names[car]);
    if (progress->car_state != CAR_RACING)
        grid_text(picture, x, y, pen, progress->car_state == CAR_OUT ? " Out " : " Finished ");
    else if (modes[world->rules.mode].has_laps)
        grid_printf(picture, x, y, pen, " Lap %d/%d ", laps_current(world, car), world->rules.laps);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct viewer *self = state;
    /* The timeline takes the place of the picture's own line of hints, if it has one. */
    const struct grid picture =
        grid_window(&canvas->grid, (struct rect){0, 0, canvas->grid.width,
                                                 canvas->grid.height - 1 - self->trackside});
    struct view_options options = app_view_options(app);
    if (self->trackside)
        options.kind = VIEW_CHASE;
    const struct view_scene scene = {
        .world = self->world,
        .roster = &self->replay->roster,
        .options = &options,
        .link_detail = app_link_detail(app),
        .follow = {self->car, 1},
        .split = self->split,
        .trackside = self->trackside,
        .hud = !self->trackside,
        .fps = app->fps,
    };
    view_draw(self->view, &picture, &scene);
    if (self->trackside)
        draw_caption(&scene, &picture);
    draw_timeline(self, canvas);
    draw_hints(self, canvas);
}

static void destroy(struct app *app, void *state)
{
    struct viewer *self = state;
    audio_quiet(app->audio);
    view_free(self->view);
    playback_free(self->playback);
}

void replay_viewer_open(struct app *app, const struct replay *replay, int car)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .update = update, .destroy = destroy, .takes_driving_keys = true};
    struct error error;
    struct playback *playback = playback_new(replay, &error);
    if (!playback) {
        dialog_message(app, "Cannot show the replay", app_log_error(app, &error));
        return;
    }
    if (replay_is_cut(replay, &error))
        app_notice(app, "The replay: %s", error.text);
    struct viewer *self = app_open(app, &kind, sizeof *self);
    self->replay = replay;
    self->playback = playback;
    self->world = &playback->world;
    replay_final_world(replay, &self->final);
    self->view = view_new(self->world->track, replay->plan.rules.seed);
    self->clock = app->now;
    self->speed = NORMAL_SPEED;
    self->car = int_max(car, 0);
    self->split = car == NO_CAR && replay->plan.rules.players == MAX_SEATS;
}

bool replay_viewer_save(struct app *app, const struct replay *replay)
{
    char name[REPLAY_NAME_SIZE];
    struct error error;
    const bool saved = replay_folder_save(&app->profile.storage, replay, name, &error);
    if (saved)
        app_notice(app, "Saved as %s", name);
    else
        dialog_message(app, "Cannot save the replay", app_log_error(app, &error));
    return saved;
}
