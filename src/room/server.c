#include "driftty/room/server.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "room/room.h"

#define LOBBY_EVERY_S 0.09
#define CLOCK_EVERY_S 0.25
#define HEARTBEAT_S 1.0

enum { MEMBER_MESSAGE_BYTES = PROPOSAL_TRACK_MAX_BYTES + 1024 };
enum { JOIN_MESSAGE_BYTES = OFFER_TRACK_MAX_BYTES + 1024 };
/* A peer that leaves this much unread is owed no more notices. */
enum { REPLIES_MAX_BYTES = 1024 };

/* So many at once, and then so many a second. */
struct rate_limit {
    double burst, per_second;
};

/* The burst is what a link may deliver after a long stall. */
static const struct rate_limit message_limit = {.burst = 2000, .per_second = 200};
static const struct rate_limit chat_limit = {.burst = 5, .per_second = 0.5};
static const struct rate_limit request_limit = {.burst = 6, .per_second = 0.5};

struct room_peer *room_connect(struct room *room, double now)
{
    if (room->peer_count == ROOM_PEERS)
        return NULL;
    struct room_peer *peer = MEMORY_NEW(struct room_peer, 1);
    *peer = (struct room_peer){.heard_at = now, .active_at = now, .car = NO_CAR};
    room->peers[room->peer_count++] = peer;
    return peer;
}

void room_disconnect(struct room *room, struct room_peer *peer, double now)
{
    members_drop(room, peer, NULL, now);
    int index = 0;
    while (room->peers[index] != peer)
        index++;
    room->peers[index] = room->peers[--room->peer_count];
    buffer_free(&peer->inbox.bytes);
    buffer_free(&peer->replies);
    free(peer);
}

bool room_peer_is_dropped(const struct room_peer *peer)
{
    return peer->stage == PEER_DROPPED;
}

static bool rate_allows(const struct rate_limit *limit, double *free_at, double now)
{
    const double after = real_max(*free_at, now) + 1 / limit->per_second;
    if (after - now > limit->burst / limit->per_second)
        return false;
    *free_at = after;
    return true;
}

/* A notice for that peer alone. */
static void refuse(struct room_peer *peer, const char *start, const char *reason)
{
    struct chat_line line = {0};
    text_copy(line.text, sizeof line.text, text_format("%s: %s", start, reason).text);
    if (peer->replies.size < REPLIES_MAX_BYTES)
        wire_chat_line(MESSAGE_TO(&peer->replies), &line);
}

static void take_greeting(struct room *room, struct room_peer *peer, double now)
{
    struct greeting greeting;
    const enum inbox_status status = inbox_take_greeting(&peer->inbox, &greeting);
    if (status == INBOX_WAITING)
        return;
    greeting_write(&peer->replies, GREETING_ANSWER, "");
    const bool understood = status == INBOX_TAKEN && greeting.protocol == WIRE_PROTOCOL;
    if (understood && greeting.kind == GREETING_JOIN) {
        text_copy(peer->join.room, ROOM_NAME_SIZE, greeting.room);
        peer->stage = PEER_JOINING;
        return;
    }
    if (understood && greeting.kind == GREETING_LIST)
        wire_write_list(&peer->replies, &room->lobby, room->lobby.name[0] ? 1 : 0, NULL);
    members_drop(room, peer, NULL, now);
}

static void take_join(struct room *room, struct room_peer *peer, struct message *message,
                      double now)
{
    struct offer terms = {0};
    struct error error;
    wire_join(message, &peer->join, &terms);
    if (!message->bits.failed && !members_admit(room, peer, &terms, now, &error))
        members_drop(room, peer, error.text, now);
    if (peer->stage == PEER_MEMBER && peer->join.proposes &&
        !room_propose(room, peer->member, &terms, &error))
        refuse(peer, "Not on the ballot", error.text);
    buffer_free(&terms.text);
}

static bool may_request(struct room_peer *peer, double now, struct error *error)
{
    return rate_allows(&request_limit, &peer->requests_free_at, now) ||
           error_set(error, "the limit is a request every two seconds");
}

static void take_proposal(struct room *room, struct room_peer *peer, struct message *message,
                          double now)
{
    struct offer offer = {0};
    struct error error;
    wire_proposal(message, &offer);
    if (!message->bits.failed &&
        !(may_request(peer, now, &error) && room_propose(room, peer->member, &offer, &error)))
        refuse(peer, "Not on the ballot", error.text);
    buffer_free(&offer.text);
}

static void take_request(struct room *room, struct room_peer *peer, struct message *message,
                         double now)
{
    struct member_request request = {0};
    struct error error;
    wire_request(message, &request);
    if (!message->bits.failed && !(may_request(peer, now, &error) &&
                                   members_take_request(room, peer, &request, now, &error)))
        refuse(peer, "Sorry", error.text);
}

/* A choice that crossed the start or the end of a race was meant for the time before it. */
static void take_choices(struct room *room, struct room_peer *peer, struct message *message,
                         double now)
{
    (void)now;
    struct lobby_member *member = peer->member;
    struct dated_choices dated = {0};
    wire_dated_choices(message, &dated);
    if (message->bits.failed)
        return;
    peer->presence = dated.choices.presence;
    member->choices.car = dated.choices.car;
    if (dated.starts_and_ends == lobby_starts_and_ends(&room->lobby) && !member->watching) {
        member->choices.ready = dated.choices.ready;
        member->choices.vote =
            dated.choices.vote < room->ballot.count ? dated.choices.vote : ROOM_NO_VOTE;
    }
    room->lobby_version++;
}

static void take_chat(struct room *room, struct room_peer *peer, struct message *message,
                      double now)
{
    struct chat_line line = {.id = peer->member->id};
    text_copy(line.name, NAME_SIZE, peer->member->name);
    wire_text(message, line.text, sizeof line.text, ROOM_CHAT_WIDTH);
    if (!line.text[0])
        return;
    if (rate_allows(&chat_limit, &peer->chat_free_at, now))
        *chat_add(&room->chat) = line;
    else
        refuse(peer, "Not sent", "the limit is a line every two seconds");
}

static void take_input(struct room *room, struct room_peer *peer, struct message *message,
                       double now)
{
    struct input input = {0};
    wire_input(message, &input);
    if (message->bits.failed || peer->car == NO_CAR || room->lobby.phase != ROOM_RACING ||
        input.race != room->race.number)
        return;
    server_race_input(&room->race, peer->car, &input);
    if (input.count > 0 && input.commands[0].steer)
        peer->active_at = now;
    const int64_t offset = room->race.session.race->world.tick - input.clock;
    if (peer->clock_samples++ == 0 || offset > peer->clock_offset)
        peer->clock_offset = offset;
}

static bool take_message(struct room *room, struct room_peer *peer, struct message *message,
                         double now)
{
    static void (*const takers[MESSAGE_KINDS])(struct room *, struct room_peer *, struct message *,
                                               double) = {
        [MESSAGE_JOIN] = take_join,         [MESSAGE_CHOICES] = take_choices,
        [MESSAGE_CHAT] = take_chat,         [MESSAGE_INPUT] = take_input,
        [MESSAGE_PROPOSAL] = take_proposal, [MESSAGE_REQUEST] = take_request};
    if ((message->kind == MESSAGE_JOIN) != (peer->stage == PEER_JOINING))
        return false;
    if (!takers[message->kind])
        return message->kind == MESSAGE_HEARTBEAT;
    takers[message->kind](room, peer, message, now);
    if (message->kind != MESSAGE_INPUT)
        peer->active_at = now;
    return !message->bits.failed;
}

void room_receive(struct room *room, struct room_peer *peer, const void *bytes, size_t size,
                  double now)
{
    if (peer->stage == PEER_DROPPED)
        return;
    peer->heard_at = now;
    inbox_add(&peer->inbox, bytes, size);
    if (peer->stage == PEER_GREETING)
        take_greeting(room, peer, now);
    while (peer->stage == PEER_JOINING || peer->stage == PEER_MEMBER) {
        struct message message;
        const enum inbox_status status = inbox_take_message(
            &peer->inbox, peer->stage == PEER_JOINING ? JOIN_MESSAGE_BYTES : MEMBER_MESSAGE_BYTES,
            &message);
        if (status == INBOX_WAITING)
            break;
        if (!rate_allows(&message_limit, &peer->messages_free_at, now))
            members_drop(room, peer, "the room's limit is 200 messages a second", now);
        else if (status == INBOX_BAD || !take_message(room, peer, &message, now))
            members_drop(room, peer, "the room could not understand this program", now);
    }
    inbox_shrink(&peer->inbox);
}

static void write_lobby(const struct room *room, struct room_peer *peer, double now,
                        struct buffer *out)
{
    struct lobby_update update = {.lobby = room->lobby,
                                  .self = (int)(peer->member - room->lobby.members),
                                  .ballot = room->ballot};
    text_copy(update.question, NAME_SIZE, peer->question);
    for (int i = 0; i < room->ballot.count; i++) {
        update.new_offers |= (peer->offer_numbers[i] != room->ballot.offers[i].number) << i;
        peer->offer_numbers[i] = room->ballot.offers[i].number;
    }
    wire_lobby_update(MESSAGE_TO(out), &update);
    peer->lobby_version = room->lobby_version;
    peer->lobby_sent_at = now;
}

static void write_lines(struct chat *chat, int *sent, struct buffer *out)
{
    for (*sent = int_max(*sent, chat->count - ROOM_CHAT_LINES); *sent < chat->count; ++*sent)
        wire_chat_line(MESSAGE_TO(out), &chat->lines[*sent % ROOM_CHAT_LINES]);
}

/* A member hears all of a race before the lobby that follows it, unless the next one has begun. */
static void write_news(struct room *room, struct room_peer *peer, double now, struct buffer *out)
{
    const struct server_race *race = &room->race;
    const bool racing = room->lobby.phase == ROOM_RACING;
    const bool starting = racing && peer->race_number != race->number;
    if (peer->race_number == race->number) {
        server_race_read_log(race, &peer->log_position, out);
        if (!racing && peer->log_position < race->log.size)
            return;
    }
    if (starting || peer->offer_numbers[0] != room->ballot.offers[0].number ||
        (peer->lobby_version != room->lobby_version && now >= peer->lobby_sent_at + LOBBY_EVERY_S))
        write_lobby(room, peer, now, out);
    if (starting) {
        struct race_start start = {race->number, race->offer, race->entrants, peer->car,
                                   race->session.race->world.tick};
        wire_race_start(MESSAGE_TO(out), &start);
        peer->race_number = race->number;
        peer->log_position = 0;
        peer->clock_samples = 0;
    }
    if (peer->clock_samples > 0 && now >= peer->clock_sent_at + CLOCK_EVERY_S) {
        wire_clock(MESSAGE_TO(out), &peer->clock_offset);
        peer->clock_samples = 0;
        peer->clock_sent_at = now;
    }
    write_lines(&room->chat, &peer->chat_count, out);
    write_lines(&room->notices, &peer->notice_count, out);
}

void room_output(struct room *room, struct room_peer *peer, double now, struct buffer *out)
{
    const size_t before = out->size;
    buffer_add(out, peer->replies.data, peer->replies.size);
    buffer_clear(&peer->replies);
    if (peer->stage != PEER_MEMBER)
        return;
    write_news(room, peer, now, out);
    if (out->size == before && now >= peer->sent_at + HEARTBEAT_S)
        message_begin(MESSAGE_TO(out), MESSAGE_HEARTBEAT);
    if (out->size > before)
        peer->sent_at = now;
}
