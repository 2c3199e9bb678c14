#include "driftty/ui/race_screen.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/settings/meetings.h"
#include "driftty/store/telemetry.h"
#include "driftty/ui/coach.h"
#include "driftty/ui/dialog.h"
#include "driftty/ui/help_screen.h"
#include "driftty/ui/pause_screen.h"
#include "driftty/ui/results_screen.h"

/* The finish is savoured for this long, which also keeps driving keys out of the results. */
#define FINISH_SHOWN_S 2.5

struct race_screen {
    struct outing outing;
    struct settings settings; /* those that the meeting last followed */
    enum race_request request;
    double results_at; /* 0 until the players are done */
    double report_at;  /* of the next line of telemetry, while the race is covered */
    bool running;
};

static bool start(struct app *app, struct race_screen *self, struct error *error)
{
    if (!outing_start(app, &self->outing, error))
        return false;
    self->results_at = 0;
    return true;
}

static void stop(struct app *app, struct race_screen *self)
{
    stage_pause(app);
    self->running = false;
    self->request = RACE_CARRY_ON;
}

static void show_results(struct app *app, struct race_screen *self)
{
    stop(app, self);
    outing_conclude(app, &self->outing);
    results_screen_open(app, &self->outing, &self->request);
}

static void interrupt(struct app *app, void *state)
{
    struct race_screen *self = state;
    if (race_players_done(self->outing.stage.race)) {
        show_results(app, self);
        return;
    }
    stop(app, self);
    pause_screen_open(app, &self->outing, &self->request);
}

static void act(struct app *app, struct race_screen *self, enum action action)
{
    if (action == ACTION_PAUSE) {
        interrupt(app, self);
    } else if (action == ACTION_HELP) {
        stop(app, self);
        help_screen_open(app, &self->outing.stage);
    }
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct race_screen *self = state;
    act(app, self, stage_key(app, &self->outing.stage, event));
}

static bool pad(struct app *app, void *state, int index)
{
    struct race_screen *self = state;
    act(app, self, stage_pad(app, &self->outing.stage, index));
    return true;
}

static double update(struct app *app, void *state)
{
    struct race_screen *self = state;
    struct stage *stage = &self->outing.stage;
    if (!self->running)
        stage_resume(app, stage);
    self->running = true;
    if (stage_fell_behind(app, stage) || (self->results_at > 0 && app->now >= self->results_at)) {
        interrupt(app, self);
        return app->now;
    }
    outing_advance(app, &self->outing);
    if (self->results_at == 0 && race_players_done(stage->race))
        self->results_at = app->now + FINISH_SHOWN_S;
    return stage_keep_running(app, stage);
}

static double wait_covered(struct app *app, void *state)
{
    struct race_screen *self = state;
    if (!app->options.telemetry)
        return TERM_FOREVER;
    if (app->now >= self->report_at) {
        outing_report(app, &self->outing, true);
        self->report_at =
            real_max(self->report_at, app->now - 0.5 / TELEMETRY_HZ) + 1.0 / TELEMETRY_HZ;
    }
    return self->report_at;
}

static void move_on(struct meeting *meeting, const struct cup *cup, const struct settings *settings)
{
    if (cup->rounds > 0 && cup->rounds < CUP_ROUNDS) {
        meeting->round = cup->rounds;
        return;
    }
    meeting->round = 0;
    meeting->plan.rules.seed = meeting_fresh_seed();
    if (meeting->day.text[0])
        meeting->bubble = settings_track_plan(settings, meeting->plan.rules.seed);
    meeting->day = (struct clock_date){{0}};
}

static void uncover(struct app *app, void *state)
{
    struct race_screen *self = state;
    struct outing *outing = &self->outing;
    if (self->request == RACE_CARRY_ON)
        return;
    outing_conclude(app, outing);
    if (self->request == RACE_NEXT)
        move_on(&outing->meeting, &outing->cup, &app->config.settings);
    /* Other terms would begin a cup afresh, so they wait for its end unless they are asked for. */
    if (self->request == RACE_AGAIN_AS_SET || outing->meeting.round == 0) {
        meetings_follow(&outing->meeting, &self->settings, &app->config.settings);
        self->settings = app->config.settings;
    }

    struct error error;
    if (self->request == RACE_LEAVE) {
        app_pop(app);
    } else if (!start(app, self, &error)) {
        app_pop(app);
        dialog_tell(app, "No race", app_report(app, &error));
    }
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct race_screen *self = state;
    struct outing *outing = &self->outing;
    const struct world *world = &outing->stage.race->world;
    const struct meeting_text caption = meeting_caption(&outing->meeting, &outing->stage.track);
    const struct help_text hints = coach_hints(app, &outing->stage, canvas->grid.width);
    struct view_scene scene = {.hud = true, .caption = caption.text, .hints = hints.text};
    struct pose ghosts[RULES_MAX_PLAYERS];
    double gaps[RULES_MAX_PLAYERS];
    for (int player = 0; player < world->rules.players; player++) {
        if (ghost_pose(&outing->ghost, world, player, &ghosts[player]))
            scene.ghosts[player] = &ghosts[player];
        if (ghost_gap(&outing->ghost, world, player, &gaps[player]))
            scene.ghost_gaps[player] = &gaps[player];
    }
    stage_draw(app, &outing->stage, &canvas->grid, scene);
    if (self->running)
        coach_draw(app, &outing->stage, canvas);
}

static void destroy(struct app *app, void *state)
{
    struct race_screen *self = state;
    stage_pause(app);
    outing_close(app, &self->outing);
    free(self);
}

bool race_screen_open(struct app *app, const struct meeting *meeting, struct error *error)
{
    static const struct screen_kind kind = {
        .key = key,
        .draw = draw,
        .update = update,
        .wait = wait_covered,
        .pad = pad,
        .interrupt = interrupt,
        .uncover = uncover,
        .destroy = destroy,
        .loud = true,
    };
    struct race_screen *self = MEMORY_NEW(struct race_screen, 1);
    self->outing.meeting = *meeting;
    self->settings = app->config.settings;
    if (!start(app, self, error)) {
        free(self);
        return false;
    }
    app_push(app, &kind, self);
    return true;
}
