#include "driftty/room/client.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "room/client_race.h"

#define HEARTBEAT_S 0.5
#define STALLED_IN_RACE_S 0.5
#define STALLED_IN_LOBBY_S 3.0

enum { LOST_AFTER_S = 60 };

struct room_client {
    struct inbox inbox;
    struct buffer output;
    struct error refusal; /* of a request that is not worth sending */
    bool greeted, admitted;
    bool unread; /* the last update stopped short of the inbox's end */
    bool heard;  /* since the last update */
    double began, updated_at, heard_at, heartbeat_at;

    bool always_ready;
    struct member_choices choices;
    struct lobby lobby;
    int self;
    struct chat chat;
    struct ballot ballot;
    struct track tracks[ROOM_CHOICES];
    int changes, races_ended;
    struct client_race race;
};

static void write_join(struct room_client *client, const struct join_request *request)
{
    struct join join = {.visitor = request->visitor,
                        .watching = request->watching,
                        .car = client->choices.car,
                        .start_at = request->start_at,
                        .terms.setup = request->setup};
    struct buffer *track = &join.terms.text;
    text_copy(join.name, sizeof join.name, request->name);
    catalog_name_of(request->setup.track, join.terms.setup.track);
    if (race_setup_has_hills(&request->setup))
        join.terms.setup.hills = HILLS_ON;
    if (request->setup.track[0])
        track_file_write(&request->track->source, track);
    if (track->size > OFFER_TRACK_MAX_BYTES)
        error_set(&client->refusal, "the track takes %zu KiB, and a room's limit is %d KiB",
                  track->size / 1024, OFFER_TRACK_MAX_BYTES / 1024);
    else
        wire_join(MESSAGE_TO(&client->output), &join);
    buffer_free(track);
}

struct room_client *room_client_new(const struct join_request *request, double now)
{
    struct room_client *client = MEMORY_NEW(struct room_client, 1);
    client->began = client->updated_at = client->heard_at = now;
    client->always_ready = request->always_ready && !request->watching;
    client->choices.car = request->car;
    client->choices.vote = ROOM_NO_VOTE;
    greeting_write(&client->output, GREETING_JOIN, request->room);
    write_join(client, request);
    return client;
}

void room_client_free(struct room_client *client)
{
    client_race_free(&client->race);
    for (int i = 0; i < ROOM_CHOICES; i++)
        track_free(&client->tracks[i]);
    ballot_free(&client->ballot);
    buffer_free(&client->inbox.bytes);
    buffer_free(&client->output);
    free(client);
}

static double clock_at(const struct room_client *client, double now)
{
    return real_max(now - client->began, 0) * TICKS_PER_SECOND;
}

void room_client_choose(struct room_client *client, struct member_choices choices)
{
    const struct member_choices *old = &client->choices;
    const bool watching = client->lobby.members[client->self].watching;
    choices.ready = (choices.ready || client->always_ready) && !watching;
    if (watching || choices.vote >= client->lobby.choice_count)
        choices.vote = ROOM_NO_VOTE;
    if (!client->admitted || (choices.presence == old->presence && choices.car == old->car &&
                              choices.ready == old->ready && choices.vote == old->vote))
        return;
    client->choices = client->lobby.members[client->self].choices = choices;
    client->changes++;
    struct dated_choices dated = {lobby_starts_and_ends(&client->lobby), choices};
    wire_dated_choices(MESSAGE_TO(&client->output), &dated);
}

void room_client_say(struct room_client *client, const char *text)
{
    char line[ROOM_CHAT_SIZE];
    text_clean(line, sizeof line, text, ROOM_CHAT_WIDTH);
    message_write_text(&client->output, MESSAGE_CHAT, line);
}

/* Swaps it with the client's own, but only if all its tracks can be built. */
static bool take_ballot(struct room_client *client, struct ballot *ballot, struct error *error)
{
    struct track tracks[ROOM_CHOICES] = {0};
    for (int i = 0; i < ballot->count; i++) {
        if (offer_build_track(&ballot->offers[i], &tracks[i], error))
            continue;
        while (i > 0)
            track_free(&tracks[--i]);
        return false;
    }
    for (int i = 0; i < ROOM_CHOICES; i++) {
        track_free(&client->tracks[i]);
        client->tracks[i] = tracks[i];
    }
    const struct ballot old = client->ballot;
    client->ballot = *ballot;
    *ballot = old;
    return true;
}

static bool take_lobby(struct room_client *client, struct message *message, struct error *error)
{
    struct lobby_update update = {0};
    struct lobby *lobby = &update.lobby;
    wire_lobby_update(message, &update);
    wire_require(message, update.has_ballot
                              ? !client->admitted || lobby->races != client->lobby.races
                              : lobby->choice_count == client->ballot.count);
    const bool built =
        message->in.failed || !update.has_ballot || take_ballot(client, &update.ballot, error);
    ballot_free(&update.ballot);
    if (message->in.failed || !built)
        return built;
    if (lobby_starts_and_ends(lobby) != lobby_starts_and_ends(&client->lobby)) {
        client->choices.ready = false;
        client->choices.vote = ROOM_NO_VOTE;
    }
    if (lobby->phase != ROOM_RACING)
        room_client_abandon(client); /* it slept through the end */
    if (client->choices.car == CAR_AUTO)
        client->choices.car = lobby->members[update.self].choices.car;
    lobby->members[update.self].choices = client->choices;
    client->lobby = *lobby;
    client->self = update.self;
    client->admitted = true;
    client->changes++;
    room_client_choose(client, client->choices);
    return true;
}

static bool take_message(struct room_client *client, struct message *message, struct error *error)
{
    const enum message_kind kind = message->kind;
    const bool of_race = kind >= MESSAGE_STEPS && kind <= MESSAGE_CLOCK;
    if (kind == MESSAGE_REFUSAL)
        return message_read_refusal(message, error);
    if (kind == MESSAGE_LOBBY)
        return take_lobby(client, message, error);
    if (kind == MESSAGE_START && client->admitted)
        return client_race_start(&client->race, message, &client->ballot, &client->lobby, error);
    if (of_race && client_race_is_running(&client->race))
        return client_race_take(&client->race, message, error);
    if (kind == MESSAGE_CHAT) {
        wire_chat_line(message, chat_add(&client->chat));
        client->changes++;
    } else {
        wire_require(message, kind == MESSAGE_HEARTBEAT || kind == MESSAGE_CLOCK);
    }
    return true;
}

static bool take_greeting(struct room_client *client, struct error *error)
{
    struct greeting greeting = {0};
    const enum inbox_status status = inbox_take_greeting(&client->inbox, &greeting);
    if (status == INBOX_BAD)
        greeting.kind = GREETING_KINDS;
    client->greeted = status == INBOX_TAKEN;
    return status == INBOX_WAITING || greeting_check_answer(&greeting, error);
}

static bool take_messages(struct room_client *client, struct error *error)
{
    client->unread = false;
    while (client->greeted && !client->unread) {
        struct message message = {0};
        const enum inbox_status status =
            inbox_take_message(&client->inbox, WIRE_MAX_MESSAGE, &message);
        if (status == INBOX_WAITING)
            break;
        if (status == INBOX_TAKEN && !take_message(client, &message, error))
            return false;
        if (status == INBOX_BAD || message.in.failed)
            return error_set(error, "the room sent what this program cannot understand");
        client->unread = message.kind == MESSAGE_END;
        client->races_ended += client->unread;
    }
    return true;
}

void room_client_receive(struct room_client *client, const void *bytes, size_t size)
{
    inbox_add(&client->inbox, bytes, size);
    client->heard = true;
}

bool room_client_update(struct room_client *client, double now, struct error *error)
{
    /* After a suspend, the silence was this program's own. */
    if (client->heard || !client->greeted || now - client->updated_at > STALLED_IN_LOBBY_S)
        client->heard_at = now;
    client->heard = false;
    client->updated_at = now;
    if (client->refusal.text[0])
        return error_set(error, "%s", client->refusal.text);
    if ((!client->greeted && !take_greeting(client, error)) || !take_messages(client, error))
        return false;
    client_race_update(&client->race, clock_at(client, now));
    if (now >= client->heartbeat_at) {
        if (client->admitted && client->output.size == 0)
            message_write_empty(&client->output, MESSAGE_HEARTBEAT);
        client->heartbeat_at = now + HEARTBEAT_S;
    }
    return now - client->heard_at < LOST_AFTER_S ||
           error_set(error, "the room has not answered for %d seconds", LOST_AFTER_S);
}

void room_client_abandon(struct room_client *client)
{
    if (client_race_is_running(&client->race))
        client_race_finish(&client->race);
}

struct buffer *room_client_output(struct room_client *client)
{
    return &client->output;
}

double room_client_deadline(const struct room_client *client)
{
    if (client->unread)
        return client->updated_at;
    const double batch = client->began + client_race_batch_due(&client->race) * TICK_S;
    const bool sending = client_race_is_running(&client->race) && batch > client->updated_at;
    return sending ? real_min(batch, client->heartbeat_at) : client->heartbeat_at;
}

const struct lobby *room_client_lobby(const struct room_client *client)
{
    return client->admitted ? &client->lobby : NULL;
}

const struct lobby_member *room_client_self(const struct room_client *client)
{
    return &client->lobby.members[client->self];
}

const struct chat *room_client_chat(const struct room_client *client)
{
    return &client->chat;
}

int room_client_changes(const struct room_client *client)
{
    return client->changes;
}

int room_client_races_ended(const struct room_client *client)
{
    return client->races_ended;
}

bool room_client_is_stalled(const struct room_client *client, double now)
{
    const bool racing = client_race_is_running(&client->race);
    return now - client->heard_at > (racing ? STALLED_IN_RACE_S : STALLED_IN_LOBBY_S);
}

const struct track *room_client_track(const struct room_client *client, int choice)
{
    return &client->tracks[choice];
}

const struct race_setup *room_client_setup(const struct room_client *client, int choice)
{
    return &client->ballot.offers[choice].setup;
}

struct room_race *room_client_race(struct room_client *client)
{
    return client->race.race.number > 0 ? &client->race.race : NULL;
}

bool room_client_step_is_due(const struct room_client *client, double now)
{
    return client_race_step_is_due(&client->race, clock_at(client, now));
}

void room_client_step(struct room_client *client, const struct command *command, double now)
{
    client_race_step(&client->race, command, clock_at(client, now), &client->output);
}
