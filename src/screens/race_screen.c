#include "driftty/screens/race_screen.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/base/memory.h"
#include "driftty/export/telemetry.h"
#include "driftty/screens/help_screen.h"
#include "driftty/screens/race_prompts.h"
#include "driftty/store/replay_file.h"
#include "screens/pause_screen.h"
#include "screens/results_screen.h"

/* The finish is savoured for this long, which also keeps driving keys out of the results. */
#define FINISH_SHOWN_S 2.5

struct race_screen {
    struct live_race live;
    struct settings settings; /* those that the setup last followed */
    enum race_request request;
    double results_at; /* 0 until the players are done */
    double report_at;  /* of the next line of telemetry, while the race is covered */
    bool running;
};

static void complain(struct app *app, const char *what, const struct error *error)
{
    app_notice(app, "%s: %s", what, app_report(app, error));
}

static void start(struct app *app, struct race_screen *self, struct race_setup setup,
                  struct track *track)
{
    memcpy(setup.plan.names, app->config.settings.game.names, sizeof setup.plan.names);
    live_race_start(&self->live, &setup, track, app->now);
    race_session_record(&self->live.session);
    struct error error;
    if (!race_session_load_ghost(&self->live.session, &error))
        complain(app, "No ghost", &error);
    self->results_at = 0;
}

static void finish_and_save(struct app *app, struct race_session *session)
{
    if (session->finished)
        return;
    race_session_finish(session);
    struct error error;
    for (int seat = 0; seat < session->seating.count; seat++) {
        const struct error *notice = &session->outcomes[session->seating.cars[seat]].notice;
        if (!race_session_save_records(session, seat, controls_steering(app->controls, seat),
                                       &error))
            complain(app, "The result was not recorded", &error);
        else if (notice->text[0])
            complain(app, "Records", notice);
    }
    if (!race_session_save_ghost(session, &error))
        complain(app, "The ghost was not kept", &error);
    if (!app->options.kiosk && !race_session_save_replay(session, &error))
        complain(app, "The replay was not kept", &error);
    if (app->options.record_path &&
        !replay_save(session->replay, app->options.record_path, &app->exit_message))
        app->failed = true;
}

static void write_telemetry(const struct app *app, const struct race *race, bool paused)
{
    telemetry_write(app->options.telemetry, &race->world, paused,
                    steering_names[controls_steering(app->controls, 0)]);
}

static void stop(struct race_screen *self)
{
    live_race_pause(&self->live);
    self->running = false;
    self->request = RACE_CARRY_ON;
}

static void show_results(struct app *app, struct race_screen *self)
{
    stop(self);
    finish_and_save(app, &self->live.session);
    results_screen_open(app, &self->live.session, &self->request);
}

static void interrupt(struct app *app, void *state)
{
    struct race_screen *self = state;
    if (race_players_done(self->live.session.race)) {
        show_results(app, self);
        return;
    }
    stop(self);
    pause_screen_open(app, &self->live, &self->request);
}

static void act(struct app *app, struct race_screen *self, enum action action)
{
    if (action == ACTION_PAUSE) {
        interrupt(app, self);
    } else if (action == ACTION_HELP) {
        stop(self);
        help_screen_open(app, &self->live);
    }
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct race_screen *self = state;
    act(app, self, race_view_key(app, &self->live, event));
}

static bool pad(struct app *app, void *state, int index)
{
    struct race_screen *self = state;
    act(app, self, race_view_pad(app, &self->live, index));
    return true;
}

static double update(struct app *app, void *state)
{
    struct race_screen *self = state;
    struct live_race *live = &self->live;
    if (!self->running)
        live_race_resume(live, app->now);
    self->running = true;
    if (live_race_fell_behind(live, app->now) ||
        (self->results_at > 0 && app->now >= self->results_at)) {
        interrupt(app, self);
        return app->now;
    }
    struct race *race = live->session.race;
    for (int seat = 0; seat < live->session.seating.count; seat++)
        race->autopilot[live->session.seating.cars[seat]] = app->config.settings.game.autopilot;
    while (live_race_step(live, app->now))
        if (app->options.telemetry && race->world.tick % TELEMETRY_TICKS == 0)
            write_telemetry(app, race, false);
    if (self->results_at == 0 && race_players_done(race))
        self->results_at = app->now + FINISH_SHOWN_S;
    return race_view_keep_running(app, live);
}

static double wait_covered(struct app *app, void *state)
{
    struct race_screen *self = state;
    if (!app->options.telemetry)
        return TERM_FOREVER;
    if (app->now >= self->report_at) {
        write_telemetry(app, self->live.session.race, true);
        self->report_at =
            real_max(self->report_at, app->now - 0.5 / TELEMETRY_HZ) + 1.0 / TELEMETRY_HZ;
    }
    return self->report_at;
}

/* What the pause menu or the results asked for. */
static struct race_setup next_setup(struct race_screen *self, const struct settings *settings)
{
    const struct race_session *session = &self->live.session;
    struct race_setup setup = session->setup;
    if (self->request == RACE_NEXT && race_session_has_next_round(session))
        setup.round = session->cup.rounds;
    else if (self->request == RACE_NEXT)
        race_setup_reseed(&setup, settings);
    /* Other terms would begin a cup afresh, so they wait for its end unless they are asked for. */
    if (self->request == RACE_AGAIN_AS_SET || setup.round == 0) {
        race_setup_follow(&setup, &self->settings, settings);
        self->settings = *settings;
    }
    return setup;
}

static void uncover(struct app *app, void *state)
{
    struct race_screen *self = state;
    if (self->request == RACE_CARRY_ON)
        return;
    finish_and_save(app, &self->live.session);
    const struct race_setup setup = next_setup(self, &app->config.settings);
    struct track track;
    struct error error;
    if (self->request == RACE_LEAVE) {
        app_pop(app);
    } else if (race_setup_load_track(&setup, &track, &error)) {
        start(app, self, setup, &track);
    } else {
        app_pop(app);
        dialog_tell(app, "No race", app_report(app, &error));
    }
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct race_screen *self = state;
    const struct race_session *session = &self->live.session;
    const struct world *world = &session->race->world;
    const struct race_caption caption = race_setup_caption(&session->setup, &session->track);
    const struct help_text hints = race_prompts_hints(app, &self->live, canvas->grid.width);
    struct view_scene scene = {.hud = true, .caption = caption.text, .hints = hints.text};
    struct pose ghosts[RULES_MAX_PLAYERS];
    double gaps[RULES_MAX_PLAYERS];
    for (int player = 0; player < world->rules.players; player++) {
        if (ghost_pose(&session->ghost, world, player, &ghosts[player]))
            scene.ghosts[player] = &ghosts[player];
        if (ghost_gap(&session->ghost, world, player, &gaps[player]))
            scene.ghost_gaps[player] = &gaps[player];
    }
    race_view_draw(app, &self->live, &canvas->grid, scene);
    if (self->running)
        race_prompts_draw(app, &self->live, canvas);
}

static void destroy(struct app *app, void *state)
{
    struct race_screen *self = state;
    live_race_pause(&self->live);
    finish_and_save(app, &self->live.session);
    live_race_free(&self->live);
    free(self);
}

void race_screen_open_on(struct app *app, const struct race_setup *setup, struct track *track)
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
        .takes_driving_keys = true,
    };
    struct race_screen *self = MEMORY_NEW(struct race_screen, 1);
    self->live.io = race_view_io(app);
    self->settings = app->config.settings;
    start(app, self, *setup, track);
    app_push(app, &kind, self);
}

bool race_screen_open(struct app *app, const struct race_setup *setup)
{
    struct track track;
    struct error error;
    if (!race_setup_load_track(setup, &track, &error)) {
        dialog_tell(app, "No race", app_report(app, &error));
        return false;
    }
    race_screen_open_on(app, setup, &track);
    return true;
}
