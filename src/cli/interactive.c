/* The subcommands that take over the terminal: the menu, play, join, edit and replay. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/request.h"
#include "driftty/app/dialog.h"
#include "driftty/base/memory.h"
#include "driftty/editor/screen.h"
#include "driftty/export/print.h"
#include "driftty/export/telemetry.h"
#include "driftty/menus/title_screen.h"
#include "driftty/online/screens.h"
#include "driftty/screens/race_screen.h"
#include "driftty/screens/screens.h"
#include "driftty/store/replay_file.h"

static void show_warnings(struct app *app)
{
    const struct warnings *warnings = &app->config.warnings;
    for (int i = 0; i < int_min(warnings->count, WARNINGS_KEPT); i++)
        log_printf(app->log, "%s", warnings->kept[i].text);
    if (warnings->count > 0 && app->profile.may_see_host)
        app_notice(app, "%s%s", warnings->kept[0].text,
                   warnings->count > 1 ? " (Settings lists more)" : "");
}

/* `open` pushes the first screen, or sets the app's `failed` and `exit_message`. A kiosk starts at
 * the title, and calls it once the visitor has a name. */
static enum status interactive_run(const struct request *request,
                                   void (*open)(struct app *app, const void *argument),
                                   const void *argument)
{
    struct error error = {{0}};
    struct app_options options = {
        .idle_limit = request->idle_seconds,
        .record_path = request->given[FLAG_RECORD],
        .program = request->program,
        .host_terms = request->profile.visit ? &request->host_terms : NULL,
        .arcade_port = request_address(request).arcade_port,
    };
    const struct term_options term_options =
        app_term_options(&request->config.settings, &request->profile);
    struct term *term = term_open(&term_options, &error);
    if (!term) {
        if (request->subcommand == SUBCOMMAND_REPLAY)
            error_set(&error, "%s; --verify needs no terminal", error.text);
        else if (!request->profile.visit)
            error_set(&error, "%s; \"driftty sim\" and \"driftty dump\" need no terminal",
                      error.text);
        else if (!isatty(STDIN_FILENO))
            error_set(&error, "%s; put -t after ssh", error.text);
        return output_error(&error);
    }
    const char *telemetry = request->given[FLAG_TELEMETRY];
    if (telemetry && !(options.telemetry = telemetry_open(telemetry, &error))) {
        term_close(term);
        return output_error(&error);
    }

    struct log *log = log_open();
    log_capture_stderr(log);
    struct app *app =
        app_new(&request->config, &request->profile, &options, term_status(term), log);
    show_warnings(app);
    if (app->profile.starts_at_title && request->subcommand != SUBCOMMAND_REPLAY) {
        title_screen_open(app);
        title_screen_ask_name(app, open, argument);
    } else {
        open(app, argument);
    }
    if (!app->failed)
        app_run(app, term);
    struct warnings report = {0};
    enum status status = app_exit_report(app, &report) ? STATUS_DONE : STATUS_FAILED;
    struct buffer exit_text = app->exit_text;
    app->exit_text = (struct buffer){0};
    app_free(app);
    const int signal_number = term_close(term);
    log_close(log);

    if (signal_number == SIGHUP) /* there is no terminal left to print on */
        buffer_clear(&exit_text);
    output_finish(&exit_text);
    output_warnings(&report);
    if (!telemetry_close(options.telemetry, &error))
        status = output_error(&error);
    if (signal_number) { /* the shell should see that a signal ended the program */
        kiosk_leave(request, signal_number);
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
    return status;
}

static void open_title(struct app *app, const void *argument)
{
    (void)argument;
    if (!app->profile.starts_at_title)
        title_screen_open(app);
}

enum status command_menu(const struct request *request)
{
    return interactive_run(request, open_title, NULL);
}

/* The race that `play` goes straight to. */
struct first_race {
    struct race_setup setup;
    struct track *track;
    struct warnings warnings; /* about the track's file */
};

static void open_race(struct app *app, const void *argument)
{
    const struct first_race *first = argument;
    race_screen_open_on(app, &first->setup, first->track, NULL);
    race_screen_show_warnings(app, &first->warnings);
}

/* A ghost brings its own track, unless the flags give one. */
enum status command_play(const struct request *request)
{
    const char *ghost_path = request->given[FLAG_GHOST];
    struct track track = {0};
    struct first_race first = {request->setup, .track = &track};
    if (ghost_path)
        first.setup.plan.rules.mode = MODE_TRIAL;
    if ((!ghost_path || request_has_any(request, FLAG_SEED, LAST_TRACK_FLAG)) &&
        !request_open_track(request, &first.setup, &track, &first.warnings))
        return STATUS_FAILED;
    struct ghost ghost = {0};
    struct error error;
    const enum status status =
        !ghost_path || challenge_load(ghost_path, &ghost, &first.setup, &track, &error)
            ? interactive_run(request, open_race, &first)
            : output_error(&error);
    ghost_free(&ghost);
    track_free(&track); /* if no race took it */
    return status;
}

/* The room that `join` goes straight to. Its screens are given it as a constant, and cast that
 * away. */
struct first_room {
    struct net_address address;
    struct join_request request;
    struct membership_options options;
    struct warnings warnings;           /* about the track's file */
    struct room_connection *connection; /* until the lobby takes it */
    struct config *config;              /* it gets the answers to the questions */
    bool name_in_use, answered;
};

/* The title menu is under the lobby, for when the room is lost. */
static void open_room(struct app *app, const void *argument)
{
    struct first_room *room = (struct first_room *)argument;
    if (!room->connection)
        room->connection = room_connection_open(&room->address, &room->request, &app->exit_message);
    app->failed = !room->connection;
    if (app->failed)
        return;
    title_screen_open(app);
    lobby_screen_open(app, &room->address, room->connection, room->options);
    room->connection = NULL;
    race_screen_show_warnings(app, &room->warnings);
}

/* A visitor joins at once. Anyone else gets the terminal back first, for ssh's prompts. */
static void finish_questions(struct app *app, const void *argument)
{
    struct first_room *room = (struct first_room *)argument;
    if (app->profile.starts_at_title) {
        room->request.look = race_screen_look(&app->profile, app->career);
        lobby_screen_fill_request(&room->request, &app->config.settings);
        lobby_screen_join(app, &room->address, &room->request, room->options);
    } else {
        *room->config = app->config;
        room->answered = app->done = true;
    }
}

static void ask_picture(struct app *app, const void *argument)
{
    const struct first_room *room = argument;
    if (room->request.setup.from_menu && picture_screen_is_needed(app))
        picture_screen_open(app, finish_questions, room);
    else
        finish_questions(app, room);
}

/* An empty name is saved too, so that it is asked for once. Someone else's is never replaced. */
static void name_typed(struct app *app, void *owner, int button, const char *text)
{
    const struct first_room *room = owner;
    struct settings wanted = app->config.settings;
    text_clean_name(wanted.game.names[0], NAME_SIZE, text, NAME_WIDTH);
    if (button != DIALOG_CANCELLED && !room->name_in_use) {
        config_keep(&app->config, "game.name");
        app_change_settings(app, &wanted);
    } else if (button != DIALOG_CANCELLED && wanted.game.names[0][0]) {
        config_override(&app->config, "game.name", text, NULL);
    }
    ask_picture(app, owner);
}

static void open_questions(struct app *app, const void *argument)
{
    const struct first_room *room = argument;
    struct error message = {"Type your name. The others will know you by it."};
    if (room->name_in_use)
        error_set(&message, "%s is in the room already. Type your own name, for this login.",
                  app->config.settings.game.names[0]);
    title_screen_open(app);
    if (room->name_in_use || !config_chosen(&app->config, "game.name"))
        dialog_open(app, &(struct dialog){.title = "Your name",
                                          .message = message.text,
                                          .entry = "",
                                          .entry_width = NAME_WIDTH,
                                          .answered = name_typed,
                                          .owner = (void *)room});
    else
        ask_picture(app, room);
}

/* Friends who log in to one account share its config file, and the name in it. */
static bool is_name_in_use(const struct request *request, const struct first_room *room)
{
    if (room->address.via || config_overridden(&request->config, "game.name"))
        return false;
    struct room_list *list = MEMORY_NEW(struct room_list, 1);
    room_list_fetch(list, &room->address, &(struct error){{0}});
    bool found = false;
    for (const struct lobby *lobby = list->rooms; lobby < list->rooms + list->count; lobby++)
        for (int i = 0; i < lobby->member_count; i++)
            found |= text_same_name(lobby->name, room->request.room) &&
                     lobby->members[i].choices.presence != PRESENCE_STALLED &&
                     text_same_name(lobby->members[i].name, request->config.settings.game.names[0]);
    free(list);
    return found;
}

static enum status ask_and_join(struct request *request, struct first_room *room)
{
    if (request->profile.starts_at_title)
        return interactive_run(request, ask_picture, room);
    const struct config *config = room->config = &request->config;
    room->name_in_use = request->setup.from_menu && is_name_in_use(request, room);
    if (request->setup.from_menu &&
        (room->name_in_use || !config_chosen(config, "game.name") || !config_has_picture(config))) {
        const enum status status = interactive_run(request, open_questions, room);
        if (!room->answered)
            return status;
    }
    room->request.look = race_screen_look(&request->profile, NULL);
    lobby_screen_fill_request(&room->request, &config->settings);
    /* ssh prompts on the terminal, so it must be done before the game takes that. */
    struct error error;
    if (room->address.via && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) &&
        !(room->connection = room_connection_open(&room->address, &room->request, &error)))
        return output_error(&error);
    return interactive_run(request, open_room, room);
}

enum status command_join(const struct request *request)
{
    const bool scripted = request->races || request->start_at || request->given[FLAG_RECORD] ||
                          request->given[FLAG_TELEMETRY];
    /* --car alone picks one's own. */
    const bool asks_for_race = request_has_any(request, FLAG_SEED, FLAG_CARS) ||
                               request_has_any(request, FLAG_MIXED, FLAG_ITEMS);
    struct track track;
    struct first_room room = {
        .address = request_address(request),
        .request = {.watching = request->given[FLAG_WATCH] != NULL,
                    .setup = request->setup,
                    .track = &track,
                    .start_at = request->start_at,
                    .scripted = scripted,
                    .proposes = asks_for_race && !request->profile.visit,
                    .host_terms = request->profile.visit != NULL},
        .options = {.races = request->races,
                    .ends_game = !request->profile.starts_at_title,
                    .scripted = scripted,
                    .open_proposal = proposal_screen_open},
    };
    struct error error;
    const char *name = request->operand_count > 0 ? request->operands[0] : ROOM_DEFAULT_NAME;
    if (!room_name_parse(room.request.room, name, &error))
        return output_usage_error(error.text);
    if (request->given[FLAG_MODE] && room.request.setup.plan.rules.mode == MODE_TRIAL)
        return output_usage_error(
            "a time trial is driven alone; a room has race, drift, cup, pursuit and knockout");
    if (!request_open_track(request, &room.request.setup, &track, &room.warnings))
        return STATUS_FAILED;
    struct request answered = *request;
    const enum status status = ask_and_join(&answered, &room);
    room_connection_close(room.connection);
    track_free(&track);
    return status;
}

static void open_editor(struct app *app, const void *argument)
{
    const struct request *request = argument;
    const bool arena = request->given[FLAG_MODE] && modes[request->setup.plan.rules.mode].in_arena;
    struct race_setup setup = request->setup;
    if (setup.track[0] && !request->given[FLAG_HILLS])
        setup.hills = HILLS_OFF; /* the setting would open a copy in place of the track itself */
    if (arena || request->operand_count > 0 || request_has_any(request, FLAG_SEED, LAST_TRACK_FLAG))
        app->failed = !editor_screen_open_on(app, &setup, &app->exit_message);
    else
        editor_screen_open(app);
}

enum status command_edit(const struct request *request)
{
    if (!request->profile.may_edit_tracks)
        return output_usage_error("edit does not go with --kiosk: visitors cannot save tracks");
    return interactive_run(request, open_editor, request);
}

static void open_viewer(struct app *app, const void *argument)
{
    replay_viewer_open(app, argument, NO_CAR);
}

/* The hash is of the whole world, which only running the commands again gives. */
static enum status print_replay(const struct request *request, const struct replay *replay)
{
    const char *path = request->operands[0];
    const bool wants_result = request->given[FLAG_FORMAT];
    struct error message;
    struct track track;
    struct race race = {.plan = replay->plan, .roster = replay->roster};
    if (!(wants_result ? replay_rerun(replay, &track, &race.world, &message)
                       : replay_verify(replay, &message))) {
        error_at(&message, path, 0, "%s", message.text);
        return output_error(&message);
    }
    output_warn_if_cut(replay, path);
    if (!wants_result) {
        error_at(&message, path, 0, "verified: all %d ticks match", replay->ticks);
        return output_line(&message);
    }
    struct buffer out = {0};
    (request->format == FORMAT_JSON ? result_print_json : result_print_text)(NULL, &race, NULL,
                                                                             &out);
    track_free(&track);
    return output_finish(&out);
}

enum status command_replay(const struct request *request)
{
    struct replay replay;
    struct error error;
    if (!replay_file_load(&replay, request->operands[0], &error))
        return output_error(&error);
    const enum status status = request->given[FLAG_FORMAT] || request->given[FLAG_VERIFY]
                                   ? print_replay(request, &replay)
                                   : interactive_run(request, open_viewer, &replay);
    replay_free(&replay);
    return status;
}
