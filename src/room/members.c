#include <stdio.h>
#include <string.h>

#include "driftty/base/text.h"
#include "room/room.h"

#define JOIN_WITHIN_S 10.0
#define STALLED_AFTER_S 2.0

enum { SILENCE_LIMIT_MIN = 10, IDLE_LIMIT_MIN = 120, MINUTE_S = 60 };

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
    replace_stalled_login(room, peer->wanted_name, join->watching, now);
    if (!check_space(room, join->watching, error))
        return false;
    peer->car = join->watching ? NO_CAR : find_empty_car(room, peer->wanted_name);
    if (!join->watching && peer->car == NO_CAR && !check_space_beside_empty_cars(room, now, error))
        return false;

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

void members_update(struct room *room, double now)
{
    for (int i = 0; i < room->peer_count; i++) {
        struct room_peer *peer = room->peers[i];
        if (peer->stage == PEER_MEMBER)
            update_member(room, peer, now);
        else if (now - peer->active_at > JOIN_WITHIN_S)
            members_drop(room, peer, "the request to join took too long", now);
    }
}
