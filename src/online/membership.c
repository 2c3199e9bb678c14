/* Being in a room, whichever screen is on top: its news, its races' ends, its chat and its loss. */
#include "online/lobby_parts.h"

#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/base/hints.h"
#include "driftty/screens/race_screen.h"

/* Whoever has pressed no key for this long is not waited for, and starts on autopilot. */
#define AWAY_AFTER_S 90.0
#define IDLE_LIMIT_S (30 * 60.0)

enum { COUNTDOWN_NOTICE_EVERY_S = 5 };

/* The line of chat is a screen of its own, so that it stays while races start and end under it. */
struct chat_entry {
    struct membership *membership; /* null once the room is lost */
    struct text_field field;
    bool is_name;
};

static void chat_key(struct app *app, void *state, const struct key_event *event)
{
    struct chat_entry *self = state;
    const enum text_field_result result = text_field_key(&self->field, event);
    if (result == TEXT_FIELD_TYPING)
        return;
    app_pop(app);
    if (result == TEXT_FIELD_CANCELLED || !self->field.text[0])
        return;
    struct member_request renaming = {.kind = REQUEST_RENAME};
    text_copy(renaming.name, NAME_SIZE, self->field.text);
    if (self->membership && self->is_name)
        room_client_request(self->membership->client, renaming);
    else if (self->membership)
        room_client_say(self->membership->client, self->field.text);
    else
        dialog_message(app, "Not sent", self->field.text);
}

static void draw_chat(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    const struct chat_entry *self = state;
    const int y = canvas->grid.height - 2;
    const int x = grid_text(&canvas->grid, 0, y, pens[ROLE_SELECTED],
                            self->is_name ? " Your name, for this login: " : " Say: ");
    text_field_draw(&self->field, canvas, x, y, canvas->grid.width - x);
    if (!self->membership)
        canvas_hints(canvas, HINT_NO_KEY "This can no longer be sent  Esc close");
    else if (self->membership->autopilot_drives)
        canvas_hints(canvas, HINT_NO_KEY "The autopilot has your car  Enter send  Esc cancel");
    else
        canvas_hints(canvas, "Enter send  Esc cancel");
}

static bool chat_is_typing(const void *state)
{
    (void)state;
    return true;
}

static void destroy_chat(struct app *app, void *state)
{
    (void)app;
    struct chat_entry *self = state;
    if (self->membership)
        self->membership->chat_entry = NULL;
}

void membership_open_chat(struct app *app, struct membership *membership)
{
    static const struct screen_kind kind = {.key = chat_key,
                                            .draw = draw_chat,
                                            .destroy = destroy_chat,
                                            .is_typing = chat_is_typing,
                                            .overlay = true};
    struct chat_entry *self = membership->chat_entry = app_open(app, &kind, sizeof *self);
    self->membership = membership;
    text_field_start(&self->field, "", ROOM_CHAT_WIDTH);
}

void membership_open_rename(struct app *app, struct membership *membership)
{
    membership_open_chat(app, membership);
    membership->chat_entry->is_name = true;
    text_field_start(&membership->chat_entry->field, membership->room->self->name, NAME_WIDTH);
}

void membership_toggle_vote(struct membership *membership, enum vote_kind kind, int value)
{
    const bool cast = membership->room->self->votes[kind] == value;
    room_client_request(membership->client,
                        (struct member_request){REQUEST_VOTE, kind, .value = cast ? 0 : value});
}

static void question_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)app, (void)text;
    const struct membership *membership = owner;
    room_client_request(membership->client,
                        (struct member_request){REQUEST_ANSWER, .value = button == 1});
}

void membership_ask(struct app *app, struct membership *membership)
{
    const char *name = membership->room->question;
    if (!name[0] || membership->asked)
        return;
    membership->asked = true;
    const struct formatted_text message = text_format(
        "A driver called %s was in this room before. If that is you, you get the name and "
        "the points back, and the car if it is still racing. Are you that %s?",
        name, name);
    dialog_open(app, &(struct dialog){.title = "Is that you?",
                                      .message = message.text,
                                      .buttons = {"No, someone else", "Yes, it's me"},
                                      .answered = question_answered,
                                      .owner = membership});
}

void membership_leave(struct app *app, struct membership *membership)
{
    app_pop_above(app, membership->screen);
    app_pop(app);
    app->done |= membership->options.ends_game;
}

/* Whether it is one of this machine's own, under its own title. */
static bool is_track_known(const struct race_session *session)
{
    struct track own;
    if (!session->setup.track[0]) /* the room's server generated it */
        return true;
    if (!race_setup_build_track(&session->setup, &own, NULL, NULL))
        return false;
    const bool same = records_digest(&own) == records_digest(&session->track) &&
                      strcmp(own.source.title, session->track.source.title) == 0;
    track_free(&own);
    return same;
}

/* One visitor must not choose what the records of the others hold. */
static void save_race(struct app *app, struct membership *membership, bool complete)
{
    struct room_race *race = room_client_race(membership->client);
    if (race && race->number == membership->race_number && !membership->race_saved) {
        if (!app->profile.visit || is_track_known(&race->session))
            race_screen_save(app, &race->session, complete);
        else if (complete)
            app_notice(app, "No records are kept for a visitor's own track");
    }
    membership->race_saved = true;
}

void membership_free(struct app *app, struct membership *membership)
{
    if (membership->chat_entry)
        membership->chat_entry->membership = NULL;
    room_client_abandon(membership->client);
    save_race(app, membership, false);
    room_connection_close(membership->connection);
}

/* A script that waits for a number of races must not be left in a menu. */
static void lose_room(struct app *app, struct membership *membership, const struct error *cause)
{
    log_printf(app->log, "%s", cause->text);
    app_pop_above(app, membership->screen);
    app_pop(app);
    if (membership->options.races > 0) {
        app->exit_message = *cause;
        app->done = app->failed = true;
        return;
    }
    app->last_input = app->now;
    dialog_message(
        app, "Disconnected",
        text_format("You are no longer in room %s: %s.", membership->room->lobby.name, cause->text)
            .text);
}

static enum presence presence_of(const struct app *app, const struct membership *membership)
{
    if (app->terminal->stalled)
        return PRESENCE_STALLED;
    const bool idle =
        app->now - app->last_input > AWAY_AFTER_S && !app->config.settings.game.autopilot;
    return membership->away || idle || app_is_too_small(app) ? PRESENCE_AWAY : PRESENCE_HERE;
}

struct room_race *membership_take_new_race(struct membership *membership)
{
    struct room_race *race = room_client_race(membership->client);
    if (!race || (race->number == membership->race_number && race->car == membership->race_car))
        return NULL;
    membership->race_car = race->car;
    membership->asked &= race->car != NO_CAR;
    membership->race_number = race->number;
    membership->race_saved = false;
    return race;
}

/* A race also ends short of its result, when the program has been suspended through it. */
void membership_end_race(struct app *app, struct membership *membership)
{
    struct room_race *race = room_client_race(membership->client);
    if (!race || !race->session.finished || membership->race_saved)
        return;
    const int ended = membership->room->races_ended;
    const bool complete = ended > membership->races_ended;
    membership->races_ended = ended;
    save_race(app, membership, complete);
    membership->asked = false;
    app_pop_above(app, membership->screen);
    if (membership->options.races > 0 && ended >= membership->options.races)
        app->done = true;
    else if (complete)
        results_screen_open(app, &race->session, NULL);
    else
        app_notice(app, "The race ended while you were away");
}

/* What the lobby would show, for a player who is looking at another screen. The end of a race needs
 * no notice, since its results open. */
static void announce_news(struct app *app, const struct membership *membership)
{
    const struct room_state *room = membership->room;
    const int starts_in = room->lobby.starts_in;
    if (starts_in != membership->starts_in && starts_in > 0 &&
        (starts_in % COUNTDOWN_NOTICE_EVERY_S == 0 || starts_in < COUNTDOWN_NOTICE_EVERY_S))
        app_notice(app, "The next race starts in %d s", starts_in);
    const char *notice = chat_latest(&room->notices)->text;
    if (room->notices.count != membership->notice_count &&
        strcmp(notice, ROOM_RACE_OVER_NOTICE) != 0)
        app_notice(app, "%s", notice);
    if (room->chat.count != membership->chat_count)
        app_notice(app, "%s: %s", chat_latest(&room->chat)->name, chat_latest(&room->chat)->text);
}

bool membership_update(struct app *app, struct membership *membership, bool covered)
{
    const struct room_state *room = membership->room;
    struct member_choices choices = room->self->choices;
    choices.presence = presence_of(app, membership);
    room_client_choose(membership->client, choices);
    struct error error;
    if (!room_connection_update(membership->connection, app->now, &error)) {
        lose_room(app, membership, &error);
        return false;
    }
    if (covered)
        announce_news(app, membership);
    membership->chat_count = room->chat.count;
    membership->notice_count = room->notices.count;
    membership->starts_in = room->lobby.starts_in;
    app->stale |= room->changes != membership->changes ||
                  room_client_is_stalled(membership->client, app->now);
    membership->changes = room->changes;
    app->room = (struct app_room){room_connection_descriptor(membership->connection), IDLE_LIMIT_S};
    return true;
}
