#include "room/room.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"

#define JOIN_WITHIN_S 10.0
#define STALLED_AFTER_S 2.0
#define START_AFTER_READY_S 15.0
#define RESULTS_S 5.0
#define LOBBY_UPDATE_S 0.1
/* A race goes on this long with none of its drivers, for one of them to log in again. */
#define EMPTY_RACE_S 10.0

enum { SILENCE_LIMIT_MIN = 10, IDLE_LIMIT_MIN = 120, MINUTE_S = 60 };
enum { ROOM_RNG_STREAM = 17 };

struct room *room_new(uint64_t seed)
{
    struct room *room = MEMORY_NEW(struct room, 1);
    room->rng = rng_make(seed, ROOM_RNG_STREAM);
    return room;
}

void room_free(struct room *room)
{
    while (room->peer_count > 0)
        room_disconnect(room, room->peers[0], 0);
    server_race_free(&room->race);
    ballot_free(&room->ballot);
    buffer_free(&room->terms.text);
    free(room);
}

const struct lobby *room_lobby(const struct room *room)
{
    return &room->lobby;
}

bool room_is_over(const struct room *room, double now)
{
    return room->peer_count == 0 &&
           (room->lobby.phase != ROOM_RACING || now - room->left_at > EMPTY_RACE_S);
}

void room_say(struct room *room, const char *name, const char *format, ...)
{
    struct chat_line *line = chat_add(&room->chat);
    text_copy(line->name, sizeof line->name, name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
}

static void offer_next_races(struct room *room)
{
    struct lobby *lobby = &room->lobby;
    if (lobby->cup_round > 0 && lobby->cup_round < CUP_ROUNDS)
        ballot_next_round(&room->ballot, room->race.choice);
    else
        ballot_draw(&room->ballot, &room->terms, lobby->races > 0, &room->rng);
    lobby->choice_count = room->ballot.count;
    room->ballot_version++;
}

static bool room_make(struct room *room, const char *name, struct join *join, struct error *error)
{
    if (!offer_settle(&join->terms, error))
        return false;
    if (join->start_at > offer_most_drivers(&join->terms))
        return error_set(error, "this race takes at most %d drivers, so it cannot start at %d",
                         offer_most_drivers(&join->terms), join->start_at);
    room->terms = join->terms;
    join->terms.text = (struct buffer){0};
    text_copy(room->lobby.name, ROOM_NAME_SIZE, name);
    room->lobby.start_at = join->start_at;
    offer_next_races(room);
    return true;
}

/* All its drivers have been gone for longer than a new login takes. */
static bool room_race_is_abandoned(const struct room *room, double now)
{
    for (int i = 0; i < room->lobby.member_count; i++)
        if (room->members[i]->car != NO_CAR)
            return false;
    return now - room->left_at > EMPTY_RACE_S;
}

int members_index(const struct room *room, const struct room_peer *peer)
{
    int index = 0;
    while (room->members[index] != peer)
        index++;
    return index;
}

static void remove_member(struct room *room, struct room_peer *peer, double now)
{
    struct lobby *lobby = &room->lobby;
    int index = members_index(room, peer);
    if (!lobby->members[index].watching)
        room_say(room, "", "%s has left", lobby->members[index].name);
    if (peer->car != NO_CAR)
        server_race_leave_to_autopilot(&room->race, peer->car);
    for (lobby->member_count--; index < lobby->member_count; index++) {
        lobby->members[index] = lobby->members[index + 1];
        room->members[index] = room->members[index + 1];
    }
    room->left_at = now;
    room->lobby_version++;
}

void members_drop(struct room *room, struct room_peer *peer, const char *reason, double now)
{
    if (peer->stage == PEER_MEMBER)
        remove_member(room, peer, now);
    if (reason && peer->stage != PEER_DROPPED && peer->stage != PEER_GREETING)
        message_write_text(&peer->replies, MESSAGE_REFUSAL, reason);
    peer->stage = PEER_DROPPED;
}

/* A link that has died can leave its program running for hours. */
static void replace_stalled_login(struct room *room, const char *name, bool watching, double now)
{
    for (int i = 0; i < room->lobby.member_count; i++) {
        const struct lobby_member *member = &room->lobby.members[i];
        if (member->choices.presence == PRESENCE_STALLED && member->watching == watching &&
            (text_same_name(room->members[i]->wanted_name, name) ||
             text_same_name(member->name, name))) {
            members_drop(room, room->members[i], "a new login has taken over this name", now);
            return;
        }
    }
}

/* Whether its driver has left it in the race under way. One that has finished is not given back,
 * since its result would be recorded again. */
static bool is_car_empty(const struct room *room, int car)
{
    for (int i = 0; i < room->lobby.member_count; i++)
        if (room->members[i]->car == car)
            return false;
    return room->lobby.phase == ROOM_RACING &&
           room->race.session.race->world.progress[car].car_state != CAR_FINISHED;
}

/* The empty car of that name, or NO_CAR. */
static int find_empty_car(const struct room *room, const char *name)
{
    const struct entrants *entrants = &room->race.entrants;
    for (int car = 0; car < entrants->count; car++)
        if (is_car_empty(room, car) && (text_same_name(entrants->names[car], name) ||
                                        text_same_name(room->entrants_wanted[car], name)))
            return car;
    return NO_CAR;
}

static bool is_name_taken(const struct room *room, const char *name)
{
    for (int i = 0; i < room->lobby.member_count; i++)
        if (text_same_name(room->lobby.members[i].name, name))
            return true;
    return find_empty_car(room, name) != NO_CAR;
}

/* "Ann", then "Ann 2", cut short enough for the number. */
static void make_unique_name(const struct room *room, const char *wanted, char name[NAME_SIZE])
{
    text_copy(name, NAME_SIZE, wanted);
    for (int number = 2; is_name_taken(room, name); number++) {
        char suffix[16];
        const int width = snprintf(suffix, sizeof suffix, " %d", number);
        text_clean_name(name, NAME_SIZE - (size_t)width, wanted, NAME_WIDTH - width);
        text_copy(name + strlen(name), (size_t)width + 1, suffix);
    }
}

static bool check_space(const struct room *room, bool watching, struct error *error)
{
    const int drivers = lobby_drivers(&room->lobby);
    if (watching)
        return room->lobby.member_count - drivers < ROOM_WATCHERS ||
               error_set(error, "room %s has %d spectators, which is its limit", room->lobby.name,
                         ROOM_WATCHERS);
    return drivers < offer_most_drivers(&room->terms) ||
           error_set(error,
                     "room %s has %d drivers, which is its limit; watch, or name another room",
                     room->lobby.name, drivers);
}

/* Each empty car counts as a driver, so that its own is never refused. */
static bool check_space_beside_empty_cars(const struct room *room, double now, struct error *error)
{
    int drivers = lobby_drivers(&room->lobby);
    for (int car = 0; car < room->race.entrants.count; car++)
        drivers += is_car_empty(room, car);
    return drivers < offer_most_drivers(&room->terms) || room_race_is_abandoned(room, now) ||
           error_set(error,
                     "room %s is at its limit of %d drivers, counting any who may come back to "
                     "this race; watch until it ends, or name another room",
                     room->lobby.name, offer_most_drivers(&room->terms));
}

bool members_admit(struct room *room, struct room_peer *peer, struct join *join, double now,
                   struct error *error)
{
    struct lobby *lobby = &room->lobby;
    if (!lobby->name[0] && !room_make(room, peer->room_name, join, error))
        return false;
    text_copy(peer->wanted_name, NAME_SIZE, join->name[0] ? join->name : "Player");
    peer->visitor = join->visitor;
    replace_stalled_login(room, peer->wanted_name, join->watching, now);
    if (!check_space(room, join->watching, error))
        return false;
    peer->car = join->watching ? NO_CAR : find_empty_car(room, peer->wanted_name);
    if (!join->watching && peer->car == NO_CAR && !check_space_beside_empty_cars(room, now, error))
        return false;

    if (join->car == CAR_AUTO)
        join->car = room->terms.setup.plan.rules.models[0];
    struct lobby_member member = {.watching = join->watching,
                                  .choices = {.car = join->car, .vote = ROOM_NO_VOTE}};
    if (peer->car == NO_CAR)
        make_unique_name(room, peer->wanted_name, member.name);
    else
        text_copy(member.name, NAME_SIZE, room->race.entrants.names[peer->car]);
    room->members[lobby->member_count] = peer;
    lobby->members[lobby->member_count++] = member;
    peer->stage = PEER_MEMBER;
    room->lobby_version++;
    if (!member.watching)
        room_say(room, "", "%s %s", member.name, peer->car == NO_CAR ? "has joined" : "is back");
    return true;
}

static void update_member(struct room *room, struct room_peer *peer, double now)
{
    enum presence *shown = &room->lobby.members[members_index(room, peer)].choices.presence;
    const enum presence presence =
        now - peer->heard_at > STALLED_AFTER_S ? PRESENCE_STALLED : peer->presence;
    room->lobby_version += *shown != presence;
    *shown = presence;

    struct error reason;
    if (now - peer->heard_at > SILENCE_LIMIT_MIN * MINUTE_S)
        error_set(&reason, "the room heard nothing from here for %d minutes", SILENCE_LIMIT_MIN);
    else if (now - peer->active_at > IDLE_LIMIT_MIN * MINUTE_S)
        error_set(&reason, "you left the room after %d idle minutes", IDLE_LIMIT_MIN);
    else
        return;
    members_drop(room, peer, reason.text, now);
}

/* Marks the silent as stalled, and drops those past a limit. */
static void members_update(struct room *room, double now)
{
    for (int i = 0; i < room->peer_count; i++) {
        struct room_peer *peer = room->peers[i];
        if (peer->stage == PEER_MEMBER)
            update_member(room, peer, now);
        else if (now - peer->active_at > JOIN_WITHIN_S)
            members_drop(room, peer, "the request to join took too long", now);
    }
}

/* Being ready, and a vote, are for one start only. */
static void begin_or_end_race(struct room *room, enum room_phase phase)
{
    struct lobby *lobby = &room->lobby;
    lobby->phase = phase;
    for (int i = 0; i < lobby->member_count; i++) {
        lobby->members[i].choices.ready = false;
        lobby->members[i].choices.vote = ROOM_NO_VOTE;
    }
    room->starts_at = 0;
    room->lobby_version++;
}

static void enter(struct room *room, int index, struct entrants *entrants)
{
    const struct lobby_member *member = &room->lobby.members[index];
    const int car = entrants->count++;
    room->members[index]->car = car;
    text_copy(entrants->names[car], NAME_SIZE, member->name);
    text_copy(room->entrants_wanted[car], NAME_SIZE, room->members[index]->wanted_name);
    entrants->cars[car] = member->choices.car;
}

/* Newcomers start in front, and the leader of the table at the back. */
static struct entrants form_grid(struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    struct entrants entrants = {0};
    for (int row = lobby->standing_count; row >= 0; row--) {
        const int wanted = row == lobby->standing_count ? -1 : row;
        for (int i = 0; i < lobby->member_count; i++)
            if (!lobby->members[i].watching &&
                standings_find(lobby, lobby->members[i].name, false) == wanted)
                enter(room, i, &entrants);
    }
    return entrants;
}

static void start_race(struct room *room, double now)
{
    const int choice = lobby_leading_choice(&room->lobby);
    const struct entrants entrants = form_grid(room);
    if (!server_race_start(&room->race, &room->ballot, choice, &entrants, now)) {
        while (room->lobby.member_count > 0)
            members_drop(room, room->members[0], "the room could not build its track", now);
        return;
    }
    if (room->ballot.offers[choice].setup.round == 0) {
        room->lobby.cup_round = 0;
        standings_start_cup(&room->lobby);
    }
    begin_or_end_race(room, ROOM_RACING);
}

static void end_race(struct room *room, double now)
{
    struct lobby *lobby = &room->lobby;
    const struct race *race = room->race.session.race;
    standings_score(lobby, race);
    lobby->races = int_min(lobby->races + 1, ROOM_MOST_COUNTED);
    lobby->cup_round += modes[race->plan.rules.mode].is_series;
    offer_next_races(room);
    begin_or_end_race(room, ROOM_RESULTS);
    room->results_until = now + RESULTS_S;
}

/* After its first race, a room with a `start_at` takes that many drivers as one who is ready. */
static bool is_time_to_start(struct room *room, double now)
{
    const struct lobby *lobby = &room->lobby;
    const bool enough = lobby->start_at > 0 && lobby_drivers(lobby) >= lobby->start_at;
    if (lobby->start_at > 0 && lobby->races == 0)
        return enough;
    int ready = 0, awaited = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        const struct lobby_member *member = &lobby->members[i];
        ready += member->choices.ready;
        awaited += !member->watching && !member->choices.ready &&
                   member->choices.presence == PRESENCE_HERE;
    }
    if (!ready && !enough)
        room->starts_at = 0;
    else if (room->starts_at == 0)
        room->starts_at = now + START_AFTER_READY_S;
    return (ready && !awaited) || (room->starts_at > 0 && now >= room->starts_at);
}

double room_update(struct room *room, double now)
{
    struct lobby *lobby = &room->lobby;
    members_update(room, now);
    if (lobby->phase == ROOM_RACING) {
        /* Nobody should wait for a grid while only the autopilot races. */
        if (lobby_drivers(lobby) > 0 && room_race_is_abandoned(room, now))
            server_race_stop(&room->race);
        server_race_update(&room->race, now);
        if (room->race.over)
            end_race(room, now);
    }
    if (lobby->phase == ROOM_RESULTS && now >= room->results_until) {
        lobby->phase = ROOM_LOBBY;
        room->lobby_version++;
    }
    if (lobby->phase == ROOM_LOBBY && is_time_to_start(room, now))
        start_race(room, now);
    const int starts_in = room->starts_at > 0 ? -int_floor(now - room->starts_at) : 0;
    room->lobby_version += starts_in != lobby->starts_in;
    lobby->starts_in = starts_in;
    return lobby->phase == ROOM_RACING ? server_race_deadline(&room->race) : now + LOBBY_UPDATE_S;
}
