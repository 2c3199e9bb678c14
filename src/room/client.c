#include "driftty/room/client.h"

#include <stdlib.h>
#include <string.h>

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
    char question[NAME_SIZE];
    bool proposing; /* and so will vote for the proposal once it is on the ballot */
    struct chat chat, notices;
    int muted[ROOM_MEMBERS], mutes; /* the latest ids, and how many there have been */
    struct ballot ballot;
    struct track tracks[ROOM_MOST_CHOICES];
    int changes, races_ended;
    struct client_race race;
};

/* The caller frees the offer's text, whatever comes of it. */
static bool make_offer(struct offer *offer, const struct race_setup *setup,
                       const struct track *track, size_t max_bytes, struct error *error)
{
    offer->setup = *setup;
    catalog_name_of(setup->track, offer->setup.track);
    if (race_setup_has_hills(setup))
        offer->setup.hills = HILLS_ON;
    if (setup->track[0])
        track_file_write(&track->source, &offer->text);
    return offer->text.size <= max_bytes ||
           error_set(error, "the track takes %zu KiB, and a room's limit is %zu KiB",
                     offer->text.size / 1024, max_bytes / 1024);
}

static void write_join(struct room_client *client, const struct join_request *request)
{
    struct join join = {.visitor = request->visitor,
                        .token = request->token,
                        .in_arcade = request->in_arcade,
                        .scripted = request->scripted || request->always_ready,
                        .proposes = request->proposes,
                        .host_terms = request->host_terms,
                        .watching = request->watching,
                        .car = client->choices.car,
                        .look = request->look,
                        .start_at = request->start_at};
    text_copy(join.name, sizeof join.name, request->name);
    if (make_offer(&join.terms, &request->setup, request->track, OFFER_TRACK_MAX_BYTES,
                   &client->refusal))
        wire_join(MESSAGE_TO(&client->output), &join);
    buffer_free(&join.terms.text);
}

struct room_client *room_client_new(const struct join_request *request, double now)
{
    struct room_client *client = MEMORY_NEW(struct room_client, 1);
    client->began = client->updated_at = client->heard_at = now;
    client->always_ready = request->always_ready;
    client->choices.car = request->car;
    client->choices.vote = ROOM_NO_VOTE;
    greeting_write(&client->output, GREETING_JOIN, request->room);
    write_join(client, request);
    return client;
}

void room_client_free(struct room_client *client)
{
    client_race_free(&client->race);
    for (int i = 0; i < ROOM_MOST_CHOICES; i++)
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

void room_client_request(struct room_client *client, struct member_request request)
{
    wire_request(MESSAGE_TO(&client->output), &request);
}

void room_client_propose(struct room_client *client, const struct race_setup *setup,
                         const struct track *track, bool one_car)
{
    struct offer offer = {.one_car = one_car};
    struct error error;
    client->proposing = make_offer(&offer, setup, track, PROPOSAL_TRACK_MAX_BYTES, &error);
    if (client->proposing)
        wire_proposal(MESSAGE_TO(&client->output), &offer);
    else
        text_copy(chat_add(&client->notices)->text, ROOM_CHAT_SIZE, error.text);
    client->changes++;
    buffer_free(&offer.text);
}

void room_client_mute(struct room_client *client, int id, bool muted)
{
    for (int i = 0; i < ROOM_MEMBERS; i++)
        if (client->muted[i] == id)
            client->muted[i] = 0;
    if (muted)
        client->muted[client->mutes++ % ROOM_MEMBERS] = id;
}

bool room_client_is_muted(const struct room_client *client, int id)
{
    for (int i = 0; i < ROOM_MEMBERS; i++)
        if (client->muted[i] == id)
            return true;
    return false;
}

/* Swaps each new offer with the client's own, unless its track cannot be built. */
static bool take_offers(struct room_client *client, struct lobby_update *update,
                        struct error *error)
{
    for (int i = 0; i < update->ballot.count; i++) {
        const struct offer offer = update->ballot.offers[i];
        struct track track;
        if (!(update->new_offers >> i & 1))
            continue;
        if (!offer_build_track(&offer, &track, error))
            return false;
        track_free(&client->tracks[i]);
        client->tracks[i] = track;
        update->ballot.offers[i] = client->ballot.offers[i];
        client->ballot.offers[i] = offer;
    }
    return true;
}

/* A vote does not pass to a race that has replaced the one that it was for. */
static int vote_after(struct room_client *client, const struct lobby_update *update)
{
    const int own = update->lobby.members[update->self].proposal, vote = client->choices.vote;
    if (client->proposing && own > 0 && update->new_offers >> own & 1) {
        client->proposing = false;
        return own;
    }
    return vote != ROOM_NO_VOTE && update->new_offers >> vote & 1 ? ROOM_NO_VOTE : vote;
}

static bool take_lobby(struct room_client *client, struct message *message, struct error *error)
{
    struct lobby_update update = {0};
    struct lobby *lobby = &update.lobby;
    wire_lobby_update(message, &update);
    for (int i = client->lobby.choice_count; i < lobby->choice_count; i++)
        wire_require(message, update.new_offers >> i & 1);
    const bool built = message->in.failed || take_offers(client, &update, error);
    ballot_free(&update.ballot);
    if (message->in.failed || !built)
        return built;
    if (lobby_starts_and_ends(lobby) != lobby_starts_and_ends(&client->lobby)) {
        client->choices.ready = false;
        client->choices.vote = ROOM_NO_VOTE;
    }
    if (lobby->phase != ROOM_RACING)
        room_client_abandon(client); /* it slept through the end */
    struct member_choices *told = &lobby->members[update.self].choices;
    if (client->choices.car == CAR_AUTO)
        client->choices.car = told->car;
    struct member_choices choices = client->choices;
    choices.vote = vote_after(client, &update);
    if (update.new_offers && choices.vote != ROOM_NO_VOTE)
        client->choices.vote = told->vote; /* so that it is sent again if the room has none */
    *told = client->choices;
    client->lobby = *lobby;
    client->self = update.self;
    memcpy(client->question, update.question, NAME_SIZE);
    client->admitted = true;
    client->changes++;
    room_client_choose(client, choices);
    return true;
}

static void take_chat(struct room_client *client, struct message *message)
{
    struct chat_line line = {0};
    wire_chat_line(message, &line);
    if (!line.name[0] || !room_client_is_muted(client, line.id))
        *chat_add(line.name[0] ? &client->chat : &client->notices) = line;
    client->changes++;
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
        return client_race_start(&client->race, message, &client->lobby, error);
    if (of_race && client_race_is_running(&client->race))
        return client_race_take(&client->race, message, error);
    if (kind == MESSAGE_CHAT)
        take_chat(client, message);
    else
        wire_require(message, kind == MESSAGE_HEARTBEAT || kind == MESSAGE_CLOCK);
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

const struct chat *room_client_notices(const struct room_client *client)
{
    return &client->notices;
}

const char *room_client_question(const struct room_client *client)
{
    return client->question;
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

bool room_client_has_one_car(const struct room_client *client, int choice)
{
    return client->ballot.offers[choice].one_car;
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
