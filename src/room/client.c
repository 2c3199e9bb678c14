#include "driftty/room/client.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "room/client_state.h"

#define HEARTBEAT_S 0.5
#define STALLED_IN_RACE_S 0.5
#define STALLED_IN_LOBBY_S 3.0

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

struct room_client *room_client_new(const struct join_request *request, double now)
{
    struct room_client *client = MEMORY_NEW(struct room_client, 1);
    client->began = client->updated_at = client->heard_at = now;
    client->always_ready = request->always_ready;
    client->state.self = client->state.lobby.members;
    client->state.self->choices =
        (struct member_choices){.car = request->car, .vote = ROOM_NO_VOTE};
    greeting_write(&client->output, GREETING_JOIN, request->room);
    struct join_request join = *request;
    join.scripted |= join.always_ready;
    struct offer terms = {0};
    if (make_offer(&terms, &join.setup, join.track, OFFER_TRACK_MAX_BYTES, &client->refusal))
        wire_join(MESSAGE_TO(&client->output), &join, &terms);
    buffer_free(&terms.text);
    return client;
}

void room_client_free(struct room_client *client)
{
    race_session_free(&client->race.race.session);
    for (int i = 0; i < ROOM_MOST_CHOICES; i++)
        track_free(&client->state.ballot[i].track);
    buffer_free(&client->inbox.bytes);
    buffer_free(&client->output);
    free(client);
}

void room_client_choose(struct room_client *client, struct member_choices choices)
{
    struct room_state *state = &client->state;
    const struct member_choices *old = &state->self->choices;
    choices.ready = (choices.ready || client->always_ready) && !state->self->watching;
    if (state->self->watching || choices.vote >= state->lobby.choice_count)
        choices.vote = ROOM_NO_VOTE;
    if (!client->admitted || (choices.presence == old->presence && choices.car == old->car &&
                              choices.ready == old->ready && choices.vote == old->vote))
        return;
    state->self->choices = choices;
    state->changes++;
    struct dated_choices dated = {lobby_starts_and_ends(&state->lobby), choices};
    wire_dated_choices(MESSAGE_TO(&client->output), &dated);
}

void room_client_say(struct room_client *client, const char *text)
{
    message_write_text(&client->output, MESSAGE_CHAT, text);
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
        text_copy(chat_add(&client->state.notices)->text, ROOM_CHAT_SIZE, error.text);
    client->state.changes++;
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

static bool take_offers(struct room_state *state, const struct lobby_update *update,
                        struct error *error)
{
    for (int i = 0; i < update->ballot.count; i++) {
        const struct offer *offer = &update->ballot.offers[i];
        struct track track;
        if (!(update->new_offers >> i & 1))
            continue;
        if (!offer_build_track(offer, &track, error))
            return false;
        track_free(&state->ballot[i].track);
        state->ballot[i] = (struct ballot_race){offer->setup, track, offer->one_car};
    }
    return true;
}

/* A vote does not pass to a race that has replaced the one that it was for. */
static int vote_after(struct room_client *client, const struct lobby_update *update, int vote)
{
    const int own = update->lobby.members[update->self].proposal;
    if (client->proposing && own > 0 && update->new_offers >> own & 1) {
        client->proposing = false;
        return own;
    }
    return vote != ROOM_NO_VOTE && update->new_offers >> vote & 1 ? ROOM_NO_VOTE : vote;
}

static bool take_lobby(struct room_client *client, struct message *message, struct error *error)
{
    struct room_state *state = &client->state;
    struct lobby_update update = {0};
    wire_lobby_update(message, &update);
    for (int i = state->lobby.choice_count; i < update.lobby.choice_count; i++)
        bits_require(&message->bits, update.new_offers >> i & 1);
    const bool built = message->bits.failed || take_offers(state, &update, error);
    ballot_free(&update.ballot);
    if (message->bits.failed || !built)
        return built;
    if (update.lobby.phase != ROOM_RACING)
        room_client_abandon(client); /* it slept through the end */
    const struct member_choices told = update.lobby.members[update.self].choices;
    struct member_choices own = state->self->choices;
    if (lobby_starts_and_ends(&update.lobby) != lobby_starts_and_ends(&state->lobby)) {
        own.ready = false;
        own.vote = ROOM_NO_VOTE;
    }
    if (own.car == CAR_AUTO)
        own.car = told.car;
    state->lobby = update.lobby;
    state->self = &state->lobby.members[update.self];
    state->self->choices = own;
    own.vote = vote_after(client, &update, own.vote);
    if (update.new_offers && own.vote != ROOM_NO_VOTE)
        state->self->choices.vote = told.vote; /* so that it is sent again if the room has none */
    text_copy(state->question, NAME_SIZE, update.question);
    client->admitted = true;
    state->changes++;
    room_client_choose(client, own);
    return true;
}

static void take_chat(struct room_client *client, struct message *message)
{
    struct chat_line line = {0};
    wire_chat_line(message, &line);
    if (!line.name[0] || !room_client_is_muted(client, line.id))
        *chat_add(line.name[0] ? &client->state.chat : &client->state.notices) = line;
    client->state.changes++;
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
        return client_race_start(&client->race, message, &client->state.lobby, error);
    if (of_race && client_race_is_running(&client->race))
        return client_race_take(&client->race, message, error);
    if (kind == MESSAGE_CHAT)
        take_chat(client, message);
    else
        bits_require(&message->bits, kind == MESSAGE_HEARTBEAT || kind == MESSAGE_CLOCK);
    return true;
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
        if (status == INBOX_BAD || message.bits.failed)
            return error_set(error, "the room sent what this program cannot understand");
        client->unread = message.kind == MESSAGE_END;
        client->state.races_ended += client->unread;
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
    const enum inbox_status greeting =
        client->greeted ? INBOX_TAKEN : inbox_take_answer(&client->inbox, error);
    client->greeted = greeting == INBOX_TAKEN;
    if (greeting == INBOX_BAD || !take_messages(client, error))
        return false;
    client_race_update(client);
    if (now >= client->heartbeat_at) {
        if (client->admitted && client->output.size == 0)
            message_begin(MESSAGE_TO(&client->output), MESSAGE_HEARTBEAT);
        client->heartbeat_at = now + HEARTBEAT_S;
    }
    return now - client->heard_at < ROOM_LOST_AFTER_S ||
           error_set(error, "the room has not answered for %d seconds", ROOM_LOST_AFTER_S);
}

struct buffer *room_client_output(struct room_client *client)
{
    return &client->output;
}

const struct lobby *room_client_lobby(const struct room_client *client)
{
    return client->admitted ? &client->state.lobby : NULL;
}

const struct room_state *room_client_state(const struct room_client *client)
{
    return &client->state;
}

bool room_client_is_stalled(const struct room_client *client, double now)
{
    const bool racing = client_race_is_running(&client->race);
    return now - client->heard_at > (racing ? STALLED_IN_RACE_S : STALLED_IN_LOBBY_S);
}
