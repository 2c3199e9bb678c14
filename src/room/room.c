#include "room/room.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "room/standings.h"

#define START_AFTER_READY_S 15.0
#define RESULTS_S 5.0
#define LOBBY_UPDATE_S 0.1
/* A race goes on this long with none of its drivers, for one of them to log in again. */
#define EMPTY_RACE_S 10.0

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

bool room_make(struct room *room, const char *name, struct join *join, struct error *error)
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

bool room_race_is_abandoned(const struct room *room, double now)
{
    for (int i = 0; i < room->lobby.member_count; i++)
        if (room->members[i]->car != NO_CAR)
            return false;
    return now - room->left_at > EMPTY_RACE_S;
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
