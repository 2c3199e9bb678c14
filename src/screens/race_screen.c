#include "driftty/screens/race_screen.h"

#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/base/memory.h"
#include "driftty/career/career.h"
#include "driftty/career/leaderboards.h"
#include "driftty/screens/driving_screen.h"
#include "driftty/store/ghost_file.h"
#include "driftty/store/replay_file.h"

/* The race stays on screen this long after the finish, so driving keys do not reach the results. */
#define FINISH_SHOWN_S 2.5

enum { COLOR_GHOST = 159, COLOR_GHOST_SHADE = 103 };

struct race_screen {
    struct driving_screen driving;
    struct settings settings; /* as last applied to the setup */
    struct race_owner owner;
    enum race_request request;
    double results_at;   /* 0 until the players are done */
    double telemetry_at; /* of the next line of telemetry, while the race is covered */
};

/* Unless it is the player's own. Anyone may have driven a shared one. */
static void introduce_ghost(struct app *app, const struct race_session *session)
{
    const struct ghost *challenge = session->setup.challenge;
    const double lap = challenge ? challenge->lap_time : session->ghost.lap_time;
    struct record_entry entry;
    const char *driver = challenge ? ghost_driver(challenge) : NULL;
    if (!driver && app->profile.shares_ghosts && lap > 0)
        driver =
            records_find_lap(&app->profile.storage, records_digest(&session->track), lap, &entry)
                ? entry.name
                : "an earlier visitor";
    if (driver)
        app_notice(app, "The ghost is a lap of %s by %s", number_time(lap).text, driver);
}

double race_screen_stored_lap(const struct app *app, const struct track *track, enum car_kind car)
{
    if (app->profile.shares_records)
        return 0;
    return records_best_lap(&app->profile.storage, records_digest(track), car, false).entry.value;
}

void race_screen_offer_drifter(struct app *app, enum car_kind car, const char *how)
{
    if (car == CAR_CLASSIC && app->config.settings.game.car == CAR_AUTO)
        app_notice(app, "Classic car, no boost. %s", how);
}

struct car_look race_screen_look(const struct profile *profile, const struct career *loaded)
{
    struct career career = loaded ? *loaded : (struct career){0};
    if (profile->keeps_career) /* the career's screen reports a damaged file */
        career_file_load(&profile->storage, &career, &(struct error){0});
    return career_look(&career);
}

static void start(struct app *app, struct race_screen *self, struct race_setup setup,
                  struct track *track)
{
    struct race_session *session = &self->driving.live.session;
    const enum car_kind car = setup.plan.rules.models[0];
    memcpy(setup.plan.names, app->config.settings.game.names,
           sizeof app->config.settings.game.names);
    setup.plan.rules.looks[0] = race_screen_look(&app->profile, app->career);
    live_race_start(&self->driving.live, &setup, track, app->now);
    race_session_record(session);
    if (!setup.fixed_terms)
        race_screen_offer_drifter(app, car,
                                  app->profile.may_see_host ? "Try the drifter: --car drifter"
                                                            : "Settings has the drifter");
    const struct race *race = session->race;
    if (race->plan.rules.field.has_top_rival)
        app_notice(app, "%s is the one to beat", race->roster.names[race->plan.rules.players]);
    struct error error;
    if (race_session_load_ghost(session, &app->profile.storage, &error))
        introduce_ghost(app, session);
    else
        app_warn(app, "No ghost", &error);
    if (modes[setup.plan.rules.mode].has_medals && !app->profile.shares_records)
        session->earlier_lap = race_screen_stored_lap(app, &session->track, car);
    self->results_at = 0;
    self->request = RACE_RESUME;
}

/* A race that was given up never replaces a finished one, and a countdown replaces nothing. */
static void save_to_record_path(struct app *app, const struct race_session *session, bool complete)
{
    const char *path = app->options.record_path;
    const bool began = session->race->world.tick > COUNTDOWN_TICKS;
    if (!path || (app->recorded_finish && !complete) || (!began && file_exists(path)))
        return;
    static const char subject[] = "--record";
    struct error error;
    if (!replay_file_save(session->replay, path, &error)) {
        app_fail(app, subject, &error);
        return;
    }
    app_withdraw_warning(app, subject);
    app->recorded_finish = complete;
}

void race_screen_save(struct app *app, struct race_session *session, bool complete)
{
    struct error error;
    if (app->profile.visit && !visitors_have_space(&error)) {
        app_notice(app, "The result was not recorded: %s", error.text);
        return;
    }
    int rank = 0;
    if (app->profile.visit && app_has_visitor(app) &&
        !leaderboards_enter(session, app->profile.visit->visitor.id, &rank, &error))
        app_warn(app, "The lap is not on the leaderboard", &error);
    else if (rank > 0)
        app_notice(app, "Your lap is %s on the leaderboard", number_ordinal(rank).text);
    for (int seat = 0; seat < session->seating.count; seat++) {
        const struct error *notice = &session->outcomes[session->seating.cars[seat]].notice;
        if (!race_session_save_records(session, &app->profile.storage, seat,
                                       controls_steering(app->controls, seat), &error))
            app_warn(app, "The result was not recorded", &error);
        else if (notice->text[0])
            app_warn(app, "Records", notice);
    }
    if (session->new_ghost && !session->race->assisted &&
        !ghost_file_save(
            ghost_file_path(&app->profile.storage, &session->track, session->ghost.car).text,
            &session->ghost, &session->track, &error))
        app_warn(app, "The ghost was not kept", &error);
    if (app->profile.may_save_replays && session->race->world.tick > COUNTDOWN_TICKS &&
        !replay_folder_keep_last(&app->profile.storage, session->replay, &error))
        app_warn(app, "The replay was not kept", &error);
    save_to_record_path(app, session, complete);
    if (replay_is_cut(session->replay, &error))
        app_warn(app, "The replay", &error);
}

static void finish_and_save(struct app *app, struct race_screen *self)
{
    struct race_session *session = &self->driving.live.session;
    if (session->finished)
        return;
    race_session_finish(session);
    if (self->owner.finished)
        self->owner.finished(app, self->owner.state, session);
    race_screen_save(app, session, race_players_done(session->race));
}

/* The results cover a race that is done, and the pause menu any other. */
static void stop(struct app *app, struct race_screen *self, bool by_key)
{
    struct race_session *session = &self->driving.live.session;
    driving_screen_stop(&self->driving);
    if (session->ended_early || race_session_players_done(session)) {
        finish_and_save(app, self);
        results_screen_open(app, session, &self->request);
    } else {
        pause_menu_open(app, &self->driving.live, &self->request, by_key);
    }
}

static void interrupt(struct app *app, void *state)
{
    stop(app, state, false);
}

static void pause_by_key(struct app *app, void *state)
{
    stop(app, state, true);
}

/* A moment after the car in the picture is out, the camera moves to the next that is in danger. */
static void watch_knockout(struct live_race *live)
{
    const struct progress *shown = &live->world->progress[live_race_followed_car(live)];
    if (shown->car_state == CAR_OUT &&
        world_time(live->world) > shown->lap_began + FINISH_SHOWN_S) {
        live->watched = knockout_last_car(live->world);
        live->watching = true;
    }
}

static bool step(struct app *app, void *state)
{
    struct race_screen *self = state;
    const struct race_session *session = &self->driving.live.session;
    const struct race *race = session->race;
    if (session->ended_early || (self->results_at > 0 && app->now >= self->results_at)) {
        stop(app, self, false);
        return false;
    }
    const bool stepped = driving_screen_step(app, self);
    if (stepped && race->world.tick % TELEMETRY_TICKS == 0)
        driving_screen_write_telemetry(app, &race->world, 0, false);
    if (race_players_done(race) && knockout_last_car(&race->world) != NO_CAR)
        watch_knockout(&self->driving.live);
    else if (self->results_at == 0 && race_session_players_done(session))
        self->results_at = app->now + FINISH_SHOWN_S;
    return stepped;
}

static double update_covered(struct app *app, void *state)
{
    struct race_screen *self = state;
    if (!app->options.telemetry)
        return TERM_FOREVER;
    if (app->now >= self->telemetry_at) {
        driving_screen_write_telemetry(app, self->driving.live.world, 0, true);
        self->telemetry_at =
            real_max(self->telemetry_at, app->now - 0.5 / TELEMETRY_HZ) + 1.0 / TELEMETRY_HZ;
    }
    return self->telemetry_at;
}

/* The setup that the pause menu or the results asked for. */
static struct race_setup next_setup(struct race_screen *self, const struct settings *settings)
{
    const struct race_session *session = &self->driving.live.session;
    struct race_setup setup = session->setup;
    if (setup.targets) /* each try at a contest is a new one */
        setup.plan.rules.seed = race_setup_fresh_seed();
    if (setup.fixed_terms)
        return setup;
    if (self->request == RACE_NEXT && race_session_has_next_round(session))
        setup.round = session->cup.rounds;
    else if (self->request == RACE_NEXT)
        race_setup_reseed(&setup, settings);
    /* Changed settings would restart a cup, so they wait for its end unless the player asks. */
    if (self->request == RACE_RESTART_WITH_SETTINGS || setup.round == 0) {
        race_setup_apply_changes(&setup, &self->settings, settings);
        self->settings = *settings;
    }
    return setup;
}

static void uncover(struct app *app, void *state)
{
    struct race_screen *self = state;
    if (self->request == RACE_RESUME)
        return;
    finish_and_save(app, self);
    const struct race_setup setup = next_setup(self, &app->config.settings);
    struct track track;
    struct error error;
    if (self->request == RACE_LEAVE) {
        app_pop(app);
    } else if (setup.fixed_terms) {
        start(app, self, setup, NULL);
    } else if (race_setup_load_track(&setup, &track, &error)) {
        start(app, self, setup, &track);
    } else {
        app_pop(app);
        dialog_message(app, "No race", app_log_error(app, &error));
    }
}

/* With only the countdown's last second. A held key restarts nothing more until that is over. */
static void restart_trial(struct app *app, void *state)
{
    struct race_screen *self = state;
    struct race_session *session = &self->driving.live.session;
    if (!modes[session->race->plan.rules.mode].has_ghost ||
        session->race->world.tick < COUNTDOWN_TICKS)
        return;
    finish_and_save(app, self);
    start(app, self, session->setup, NULL);
    while (session->race->world.tick < COUNTDOWN_TICKS - TICKS_PER_SECOND)
        race_session_step(session, (const struct command[MAX_SEATS]){{0}});
}

static void draw_pause_offer(const struct app *app, const struct live_race *live,
                             const struct canvas *canvas)
{
    const struct key_help help =
        race_view_key_help(app, &live->world->rules, &live->session.seating, 0);
    const bool ends = pause_menu_offers_end(live->session.race);
    const struct formatted_text offer =
        text_format(ends ? "Every rival has finished. Press %s to end the race."
                         : "You are out. Press %s for the results.",
                    key_help_key(&help, ACTION_PAUSE).text);
    driving_screen_draw_banner(live, canvas, ends || live->watching ? offer.text : "");
}

static struct ghost_car place_ghost(const struct ghost *ghost, const struct world *world, int car,
                                    struct livery livery)
{
    struct ghost_car shown = {.livery = livery_with_look(livery, ghost->look)};
    return ghost_pose(ghost, world, car, &shown.pose, &shown.gate) ? shown : (struct ghost_car){0};
}

/* For the status line; its label is null if there is none. In a time trial `lap` is the next to aim
 * for, which may be a step toward a medal. */
static struct scene_target next_target(const struct race_session *session, double lap)
{
    static const char *const labels[MEDALS] = {NULL, "BRONZE", "SILVER", "GOLD"};
    const struct targets *contest = session->setup.targets;
    const struct targets targets = contest ? *contest : session->medals;
    enum medal medal = contest ? targets_aim(contest, &session->race->world) : MEDAL_NONE;
    if (lap > 0)
        medal = medals_award(&session->medals, race_session_best_lap(session)) + 1;
    if (lap > targets.values[medal])
        return (struct scene_target){"TARGET", number_time(lap), track_card_medal_colors[medal]};
    return (struct scene_target){labels[medal], targets_text(&targets, medal),
                                 track_card_medal_colors[medal]};
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct race_screen *self = state;
    struct race_session *session = &self->driving.live.session;
    const struct world *world = &session->race->world;
    const struct race_caption caption = race_setup_caption(&session->setup, &session->track);
    const double next = medals_next_lap(&session->medals, race_session_best_lap(session));
    const struct scene_target target = next_target(session, next);
    struct view_scene scene = {.caption = caption.text, .target = target.label ? &target : NULL};
    const struct ghost *ghost =
        session->setup.challenge ? session->setup.challenge : &session->ghost;
    const bool medal_ghost = next > 0 && app->config.settings.view.medal_ghost;
    if (medal_ghost)
        ghost_set_lap_time(&session->medal_ghost, next);
    double gaps[RULES_MAX_PLAYERS];
    for (int player = 0; player < world->rules.players; player++) {
        scene.splits[player] = player < MAX_SEATS ? &session->splits[player] : NULL;
        scene.ghosts[player][GHOST_BEST_LAP] = place_ghost(
            ghost, world, player, (struct livery){COLOR_GHOST, COLOR_GHOST_SHADE, .mark = 'g'});
        if (medal_ghost)
            scene.ghosts[player][GHOST_MEDAL] =
                place_ghost(&session->medal_ghost, world, player,
                            (struct livery){target.color, COLOR_GHOST_SHADE, .mark = 'm'});
        if (ghost_gap(ghost, world, player, &gaps[player]))
            scene.ghost_gaps[player] = &gaps[player];
    }
    driving_screen_draw(app, &self->driving, &canvas->grid, scene);
    if (!self->driving.running)
        return;
    driving_screen_draw_prompts(app, &self->driving.live, canvas);
    draw_pause_offer(app, &self->driving.live, canvas);
}

static bool has_progress(const void *state)
{
    const struct race_screen *self = state;
    return cup_dialog_is_needed(&self->driving.live.session);
}

static void destroy(struct app *app, void *state)
{
    finish_and_save(app, state);
    driving_screen_destroy(app, state);
}

void race_screen_open_on(struct app *app, const struct race_setup *setup, struct track *track,
                         const struct race_owner *owner)
{
    static const struct driving_kind kind = {
        .screen = {.draw = draw,
                   .wait = update_covered,
                   .interrupt = interrupt,
                   .uncover = uncover,
                   .destroy = destroy,
                   .has_progress = has_progress},
        .pause = pause_by_key,
        .restart = restart_trial,
        .step = step,
    };
    struct race_screen *self = MEMORY_NEW(struct race_screen, 1);
    driving_screen_open(app, &kind, &self->driving);
    self->settings = app->config.settings;
    self->owner = owner ? *owner : (struct race_owner){0};
    self->driving.live.session.cup = self->owner.cup;
    start(app, self, *setup, track);
}

void race_screen_show_warnings(struct app *app, const struct warnings *warnings)
{
    if (warnings->count > 0 && app->profile.may_see_host)
        app_warn(app, "Track", &warnings->kept[0]);
}

bool race_screen_open(struct app *app, const struct race_setup *setup)
{
    struct track track = {0};
    struct warnings warnings = {0};
    struct error error;
    if (!race_setup_build_track(setup, &track, &warnings, &error) ||
        !race_setup_check_track(setup, &track, &error)) {
        track_free(&track);
        dialog_message(app, "No race", app_log_error(app, &error));
        return false;
    }
    race_screen_open_on(app, setup, &track, NULL);
    race_screen_show_warnings(app, &warnings);
    return true;
}
