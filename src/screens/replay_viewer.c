#include "driftty/screens/replay_viewer.h"

#include <stdio.h>
#include <stdlib.h>

#include "driftty/app/dialog.h"
#include "driftty/app/preferences.h"
#include "driftty/base/memory.h"
#include "driftty/replay/playback.h"
#include "driftty/view/view.h"
#include "driftty/widgets/menu_key.h"
#include "screens/replay_timeline.h"

#define LONGEST_GAP_S 0.5
#define LONGEST_SLEEP_S (1.0 / 30)
/* Any faster, and the sound is a clatter. */
#define FASTEST_HEARD 2.0

enum {
    SKIP_TICKS = 5 * TICKS_PER_SECOND,
    PAGE_TICKS = 30 * TICKS_PER_SECOND,
    FRAME_TICKS = TICKS_PER_SECOND / 30,
    /* Watched unseen before a place that is sought, for its skid marks and a settled camera. */
    RUN_UP_TICKS = 2 * TICKS_PER_SECOND,
    CONTROL_ROWS = 2,
};

static const struct speed {
    double rate;
    const char *name;
} speeds[] = {{0.125, "1/8"}, {0.25, "1/4"}, {0.5, "1/2"}, {1, "1"}, {2, "2"}, {4, "4"}, {8, "8"}};
enum { NORMAL_SPEED = 3 };

struct viewer {
    const struct replay *replay;
    struct playback *playback;
    const struct world *world; /* the playback's */
    struct world final;
    struct view *view;
    struct timeline timeline;

    double clock; /* the time that has been played up to */
    int speed;
    bool paused;
    int car;
    bool split;
};

static bool at_end(const struct viewer *self)
{
    return self->world->tick == self->replay->ticks;
}

static void step(struct viewer *self)
{
    playback_seek(self->playback, self->world->tick + 1);
    view_observe(self->view, self->world, playback_events(self->playback));
}

static void seek(struct viewer *self, int tick)
{
    tick = int_clamp(tick, 0, self->replay->ticks);
    if (tick < self->world->tick || tick > self->world->tick + RUN_UP_TICKS) {
        view_reset(self->view);
        playback_seek(self->playback, tick - RUN_UP_TICKS);
    }
    while (self->world->tick < tick)
        step(self);
}

static double update(struct app *app, void *state)
{
    struct viewer *self = state;
    const double rate = speeds[self->speed].rate;
    const bool still = self->paused || self->timeline.dragging || at_end(self);
    app->track_mouse = self->timeline.dragging;
    if (still || app->now - self->clock > LONGEST_GAP_S)
        self->clock = app->now;
    if (still || rate > FASTEST_HEARD)
        audio_quiet(app->audio);
    if (still)
        return TERM_FOREVER;

    while (app->now - self->clock >= TICK_S / rate && !at_end(self)) {
        self->clock += TICK_S / rate;
        step(self);
        if (rate <= FASTEST_HEARD)
            audio_follow(app->audio, self->world, playback_events(self->playback), self->car,
                         self->split ? 2 : 1);
    }
    app->stale = true;
    return app->now + LONGEST_SLEEP_S;
}

/* In a pursuit these are only the players, since hunters come and go. */
static int cars_to_follow(const struct viewer *self)
{
    return self->world->rules.cars;
}

/* With two players, the split screen comes between the last car and the first. */
static void change_car(struct viewer *self, int change)
{
    const int cars = cars_to_follow(self);
    const int choices = cars + (self->world->rules.players > 1);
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

static void follow_menu_key(struct app *app, struct viewer *self, enum menu_key menu_key)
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

static void show_help(struct app *app)
{
    dialog_tell(app, "Replay keys",
                "Space        pause, or play\n"
                "Left Right   5 s back or on (PgUp PgDn: 30 s)\n"
                ", .          a frame back or on\n"
                "0 to 9       jump by tenths, or click the bar\n"
                "Up Down      faster or slower\n"
                "Tab          follow the next car");
}

static void follow_shortcut(struct app *app, struct viewer *self, const struct key_event *event)
{
    const uint32_t code = menu_key_shortcut(event);
    const enum action action =
        bindings_find_key(&app->config.settings.input.bindings, event).action;
    if (event->action != KEY_RELEASE && (event->text == ',' || event->text == '.')) {
        self->paused = true;
        seek(self, self->world->tick + (event->text == '.' ? FRAME_TICKS : -FRAME_TICKS));
    } else if (code >= '0' && code <= '9') {
        seek(self, self->replay->ticks * (int)(code - '0') / 10);
    } else if (code == '?') {
        show_help(app);
    } else if (code && action == ACTION_PAUSE) {
        toggle_pause(self);
    } else if (code && action == ACTION_CAMERA) {
        change_car(self, 1);
    } else if (code) {
        preferences_act(app, action);
    }
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct viewer *self = state;
    int tick = 0;
    if (timeline_mouse(&self->timeline, event, &tick))
        seek(self, tick);
    else if (menu_key_of(event) != MENU_KEY_NONE)
        follow_menu_key(app, self, menu_key_of(event));
    else if (event->kind == KEY_KIND_KEY)
        follow_shortcut(app, self, event);
}

static void draw_hints(const struct viewer *self, const struct canvas *canvas)
{
    struct buffer hints = {0};
    buffer_printf(&hints, "Space %s  Left/Right seek  Up/Down speed  ",
                  at_end(self)   ? "again"
                  : self->paused ? "play"
                                 : "pause");
    if (cars_to_follow(self) > 1)
        buffer_printf(&hints, "Tab car: %s  ",
                      self->split ? "both" : self->replay->roster.names[self->car]);
    buffer_add_text(&hints, "? keys  Esc back");
    canvas_hints(canvas, hints.data);
    buffer_free(&hints);
}

static void draw_timeline(struct viewer *self, const struct canvas *canvas)
{
    const char *doing = at_end(self) ? "ENDED" : self->paused ? "PAUSED" : "REPLAY";
    char state[32];
    snprintf(state, sizeof state, "%s x%s", doing, speeds[self->speed].name);
    timeline_draw(&self->timeline, canvas, canvas->grid.height - CONTROL_ROWS, state,
                  self->world->tick, &self->final.progress[self->car]);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct viewer *self = state;
    /* The timeline takes the place of the picture's own line of hints. */
    const struct grid picture = grid_window(
        &canvas->grid, (struct rect){0, 0, canvas->grid.width, canvas->grid.height - 1});
    const struct view_options options = app_view_options(app);
    view_draw(self->view, &picture,
              &(struct view_scene){
                  .world = self->world,
                  .roster = &self->replay->roster,
                  .options = &options,
                  .link_detail = app_link_detail(app),
                  .follow = {self->car, 1},
                  .split = self->split,
                  .hud = true,
                  .fps = app->fps,
              });
    draw_timeline(self, canvas);
    draw_hints(self, canvas);
}

static void destroy(struct app *app, void *state)
{
    struct viewer *self = state;
    audio_quiet(app->audio);
    view_free(self->view);
    playback_free(self->playback);
    free(self);
}

void replay_viewer_open(struct app *app, const struct replay *replay)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .update = update, .destroy = destroy, .takes_driving_keys = true};
    struct error error;
    struct playback *playback = playback_new(replay, &error);
    if (!playback) {
        dialog_tell(app, "Cannot show the replay", app_report(app, &error));
        return;
    }
    struct viewer *self = MEMORY_NEW(struct viewer, 1);
    self->replay = replay;
    self->playback = playback;
    self->world = playback_world(playback);
    replay_final_world(replay, &self->final);
    self->view = view_new(self->world->track, replay->plan.rules.seed);
    self->timeline.ticks = replay->ticks;
    self->clock = app->now;
    self->speed = NORMAL_SPEED;
    self->split = replay->plan.rules.players > 1;
    app_push(app, &kind, self);
}
