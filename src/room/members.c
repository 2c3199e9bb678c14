/* Who is let into a room, who they are, and what they can change about themselves. A name, a car in
 * the race under way and a row of the standings go together, and belong to an identity. */
#include "room/room.h"

#include <string.h>

#include "driftty/base/hash.h"
#include "driftty/base/text.h"

#define JOIN_WITHIN_S 10.0
#define STALLED_AFTER_S 2.0
#define LONG_AWAY_S 60.0
#define RETURN_WITHIN_S 10.0

enum { SILENCE_LIMIT_MIN = 10, IDLE_LIMIT_MIN = 120 };

enum match { MATCH_NONE, MATCH_NAME, MATCH_PERSON };

static enum match match_of(const struct identity *a, const struct identity *b)
{
    if ((a->visitor && a->visitor == b->visitor) || (a->token && a->token == b->token))
        return MATCH_PERSON;
    const bool same_name = a->name[0] && text_same_name(a->name, b->name);
    return same_name && !a->visitor && !b->visitor ? MATCH_NAME : MATCH_NONE;
}

static void choose_name(struct identity *identity, const char *name)
{
    const bool is_default =
        text_same_name(name, ROOM_DEFAULT_DRIVER) || text_same_name(name, ROOM_GUEST_NAME);
    text_copy(identity->name, NAME_SIZE, is_default ? "" : name);
}

static void remove_member(struct room *room, const struct room_peer *peer, double now)
{
    struct lobby *lobby = &room->lobby;
    if (!peer->member->watching)
        room_notice(room, "%s has left", peer->member->name);
    if (peer->car != NO_CAR)
        room->race.drivers[peer->car] = (struct remote_driver){0}; /* the autopilot has it now */
    lobby->member_count--;
    for (ptrdiff_t i = peer->member - lobby->members; i < lobby->member_count; i++) {
        lobby->members[i] = lobby->members[i + 1];
        room->members[i] = room->members[i + 1];
        room->members[i]->member = &lobby->members[i];
    }
    room->left_at = now;
    room->lobby_version++;
}

void members_drop(struct room *room, struct room_peer *peer, const char *reason, double now)
{
    if (peer->stage == PEER_MEMBER)
        remove_member(room, peer, now);
    if (room->maker == peer)
        room->maker = NULL;
    if (reason && peer->stage != PEER_DROPPED && peer->stage != PEER_GREETING)
        message_write_text(&peer->replies, MESSAGE_REFUSAL, reason);
    peer->stage = PEER_DROPPED;
}

/* Whether its driver has left it in the race under way. One that is done is not given back,
 * since its result would be recorded again. */
static bool is_car_empty(const struct room *room, int car)
{
    for (int i = 0; i < room->lobby.member_count; i++)
        if (room->members[i]->car == car)
            return false;
    return room->lobby.phase == ROOM_RACING && car != NO_CAR &&
           room->race.session.race->world.progress[car].car_state == CAR_RACING;
}

/* The car of that name in the race under way, or NO_CAR. */
static int find_car(const struct room *room, const char *name)
{
    for (int car = 0; car < room->race.entrants.count && room->lobby.phase == ROOM_RACING; car++)
        if (text_same_name(room->race.entrants.names[car], name))
            return car;
    return NO_CAR;
}

static bool is_name_taken(const struct room *room, const char *name)
{
    return lobby_find(&room->lobby, name) || find_car(room, name) != NO_CAR ||
           standings_find(&room->lobby, name, false) >= 0;
}

/* "Ann", then "Ann 2", cut short enough for the number. */
static void make_unique_name(const struct room *room, const char *wanted, char name[NAME_SIZE])
{
    text_copy(name, NAME_SIZE, wanted);
    for (int number = 2; is_name_taken(room, name); number++) {
        const struct formatted_text suffix = text_format(" %d", number);
        const size_t width = strlen(suffix.text);
        text_clean_name(name, NAME_SIZE - width, wanted, NAME_WIDTH - (int)width);
        text_copy(name + strlen(name), width + 1, suffix.text);
    }
}

/* The name of a driver who has left and who matches that well, or null. */
static const char *find_gone(const struct room *room, const struct identity *who, enum match match)
{
    const struct lobby *lobby = &room->lobby;
    const struct entrants *entrants = &room->race.entrants;
    for (int car = 0; car < entrants->count && lobby->phase == ROOM_RACING; car++)
        if (match_of(&room->car_owners[car], who) == match &&
            !lobby_find(lobby, entrants->names[car]))
            return entrants->names[car];
    for (int row = 0; row < lobby->standing_count; row++)
        if (match_of(&lobby->standings[row].owner, who) == match &&
            !lobby_find(lobby, lobby->standings[row].name))
            return lobby->standings[row].name;
    return NULL;
}

/* The same, but first of those who are stalled: a dead link can leave its program running. */
static const char *find_absent(const struct room *room, const struct identity *who, bool watching,
                               enum match match)
{
    for (int i = 0; i < room->lobby.member_count; i++) {
        const struct lobby_member *member = &room->lobby.members[i];
        if (member->choices.presence == PRESENCE_STALLED && member->watching == watching &&
            &room->members[i]->identity != who &&
            match_of(&room->members[i]->identity, who) == match)
            return member->name;
    }
    return find_gone(room, who, match);
}

static void drop_old_login(struct room *room, const struct room_peer *peer, const char *name,
                           const char *reason, double now)
{
    const struct lobby_member *member = lobby_find(&room->lobby, name);
    if (!member)
        return;
    struct room_peer *old = room->members[member - room->lobby.members];
    if (room->maker == old)
        room->maker = peer;
    members_drop(room, old, reason, now);
}

/* Gives a member the points and the car that go with their name. */
static void give_back(struct room *room, struct room_peer *peer)
{
    const int row = standings_find(&room->lobby, peer->member->name, false);
    const int car = find_car(room, peer->member->name);
    if (row >= 0)
        room->lobby.standings[row].owner = peer->identity;
    if (car != NO_CAR)
        room->car_owners[car] = peer->identity;
    if (!peer->member->watching && is_car_empty(room, car)) {
        peer->car = car;
        peer->race_number = 0; /* so it is told of the start again */
    }
}

/* Each empty car counts as a driver, so that its own is never refused. */
static bool check_space(const struct room *room, const char *name, bool watching, double now,
                        struct error *error)
{
    const struct lobby *lobby = &room->lobby;
    const int drivers = lobby_drivers(lobby), most = offer_most_drivers(&room->terms);
    if (watching)
        return lobby->member_count - drivers < ROOM_WATCHERS ||
               error_set(error, "room %s has %d spectators, which is its limit", lobby->name,
                         ROOM_WATCHERS);
    if (drivers >= most)
        return error_set(error,
                         "room %s has %d drivers, which is its limit; watch, or name another room",
                         lobby->name, drivers);
    int empty_cars = 0;
    for (int car = 0; car < room->race.entrants.count; car++)
        empty_cars += is_car_empty(room, car);
    return drivers + empty_cars < most || is_car_empty(room, find_car(room, name)) ||
           room_race_is_abandoned(room, now) ||
           error_set(error,
                     "room %s is at its limit of %d drivers, counting any who may come back to "
                     "this race; watch until it ends, or name another room",
                     lobby->name, most);
}

static bool check_not_removed(const struct room *room, const struct identity *who, double now,
                              struct error *error)
{
    for (int i = 0; i < ROOM_REMOVALS; i++)
        if (now < room->removals[i].until && match_of(&room->removals[i].identity, who))
            return error_set(error, "the room voted to remove you; try again in %d min",
                             -int_floor((now - room->removals[i].until) / ROOM_MINUTE_S));
    return true;
}

/* It shows too little of a token to give that away. */
static int make_id(const struct identity *who)
{
    uint64_t hash = HASH_START;
    hash_word(&hash, who->visitor ? who->visitor : who->token);
    return 1 + (int)(hash % ROOM_MOST_COUNTED);
}

/* A name that was changed in the lobby lasts for one login, or to the end of its race. */
static void take_own_name(struct room *room, const struct room_peer *peer, const char *own,
                          char name[NAME_SIZE], double now)
{
    const struct identity *who = &peer->identity;
    text_copy(name, NAME_SIZE, own);
    drop_old_login(room, peer, name, "you have come back by a new login", now);
    const int row = standings_find(&room->lobby, name, false);
    if (row < 0 || room->lobby.standings[row].owner.token == who->token || !who->name[0] ||
        find_car(room, name) != NO_CAR || is_name_taken(room, who->name))
        return;
    text_copy(room->lobby.standings[row].name, NAME_SIZE, who->name);
    text_copy(name, NAME_SIZE, who->name);
}

/* A script cannot be asked, so it is believed where that costs nobody their login. */
static bool find_name(struct room *room, struct room_peer *peer, char name[NAME_SIZE], double now)
{
    const struct join_request *join = &peer->join;
    const char *own = find_absent(room, &peer->identity, join->watching, MATCH_PERSON);
    if (!own && join->scripted)
        own = find_gone(room, &peer->identity, MATCH_NAME);
    if (own) {
        take_own_name(room, peer, own, name, now);
        return true;
    }
    if (join->visitor)
        peer->may_return_until = now + RETURN_WITHIN_S;
    make_unique_name(room, join->name[0] ? join->name : ROOM_DEFAULT_DRIVER, name);
    const char *similar = find_absent(room, &peer->identity, false, MATCH_NAME);
    if (similar && !join->scripted && !join->watching)
        text_copy(peer->question, NAME_SIZE, similar);
    return false;
}

bool members_admit(struct room *room, struct room_peer *peer, struct offer *terms, double now,
                   struct error *error)
{
    struct lobby *lobby = &room->lobby;
    struct join_request *join = &peer->join;
    const bool makes = !lobby->name[0];
    peer->identity = (struct identity){.visitor = join->visitor, .token = join->token};
    choose_name(&peer->identity, join->name);
    if (!check_not_removed(room, &peer->identity, now, error) ||
        (makes && !room_make(room, peer, terms, error)))
        return false;

    if (join->car == CAR_AUTO)
        join->car = room->terms.setup.plan.rules.models[0];
    struct lobby_member member = {.id = make_id(&peer->identity),
                                  .choices = {.car = join->car, .vote = ROOM_NO_VOTE},
                                  .proposal = makes && join->proposes ? 0 : ROOM_NO_VOTE};
    const bool back = find_name(room, peer, member.name, now);
    /* In a full room, the question is put to a spectator. */
    member.watching =
        join->watching || (peer->question[0] && !check_space(room, member.name, false, now, NULL));
    if (!check_space(room, member.name, member.watching, now, error))
        return false;
    room->members[lobby->member_count] = peer;
    peer->member = &lobby->members[lobby->member_count++];
    *peer->member = member;
    peer->stage = PEER_MEMBER;
    give_back(room, peer);
    join->proposes &= !makes;
    room->lobby_version++;
    if (!member.watching)
        room_notice(room, "%s %s", member.name, back ? "is back" : "has joined");
    return true;
}

/* For a member who has turned out to be the absent driver of that name. */
static void take_over(struct room *room, struct room_peer *peer, const char *name)
{
    room_notice(room, "%s is %s, by a new login", peer->member->name, name);
    text_copy(peer->member->name, NAME_SIZE, name);
    give_back(room, peer);
    room->lobby_version++;
}

static bool take_answer(struct room *room, struct room_peer *peer, bool yes, double now,
                        struct error *error)
{
    char name[NAME_SIZE];
    text_copy(name, NAME_SIZE, peer->question);
    peer->question[0] = '\0';
    if (!yes || !name[0])
        return true;
    const char *absent = find_absent(room, &peer->identity, false, MATCH_NAME);
    if (!absent || !text_same_name(absent, name))
        return error_set(error, "%s is here again", name);
    drop_old_login(room, peer, name,
                   "your link stalled, and a new login with your name said that it is you", now);
    peer->member->watching = peer->member->watching && !check_space(room, name, false, now, NULL);
    take_over(room, peer, name);
    return true;
}

static bool take_name(struct room *room, struct room_peer *peer, const char *name,
                      struct error *error)
{
    struct lobby_member *member = peer->member;
    if (!name[0])
        return error_set(error, "a name cannot be empty");
    if (find_car(room, member->name) != NO_CAR)
        return error_set(error, "your name can change once your race is over");
    if ((!text_same_name(name, member->name) && is_name_taken(room, name)) ||
        (peer->join.in_arcade && room->may_use_name &&
         !room->may_use_name(peer->identity.visitor, name)))
        return error_set(error, "the name %s is taken", name);
    const int row = standings_find(&room->lobby, member->name, false);
    if (row >= 0)
        text_copy(room->lobby.standings[row].name, NAME_SIZE, name);
    room_notice(room, "%s is now %s", member->name, name);
    text_copy(member->name, NAME_SIZE, name);
    choose_name(&peer->identity, name);
    peer->question[0] = '\0';
    give_back(room, peer);
    return true;
}

static bool set_watching(struct room *room, struct room_peer *peer, bool watching, double now,
                         struct error *error)
{
    struct lobby_member *member = peer->member;
    if (member->watching == watching)
        return true;
    if (room->lobby.phase == ROOM_RACING && peer->car != NO_CAR)
        return error_set(error, "you can become a spectator once your race is over");
    if (!check_space(room, member->name, watching, now, error))
        return false;
    member->watching = watching;
    member->choices.ready = false;
    member->choices.vote = member->proposal = ROOM_NO_VOTE;
    memset(member->votes, 0, sizeof member->votes);
    room_notice(room, "%s %s", member->name, watching ? "is watching" : "is in the next race");
    give_back(room, peer);
    return true;
}

bool members_take_request(struct room *room, struct room_peer *peer,
                          const struct member_request *request, double now, struct error *error)
{
    room->lobby_version++;
    if (request->kind == REQUEST_RENAME)
        return take_name(room, peer, request->name, error);
    if (request->kind == REQUEST_WATCH)
        return set_watching(room, peer, request->value, now, error);
    if (request->kind == REQUEST_ANSWER)
        return take_answer(room, peer, request->value, now, error);
    return votes_cast(room, peer->member, request->vote, request->value, error);
}

/* A dead link shows only once something is drawn on it, which may be the new login's arrival. */
static void return_late(struct room *room, struct room_peer *peer, double now)
{
    const char *own = find_absent(room, &peer->identity, peer->member->watching, MATCH_PERSON);
    if (!own || peer->car != NO_CAR || peer->member->choices.presence == PRESENCE_STALLED)
        return;
    char name[NAME_SIZE];
    take_own_name(room, peer, own, name, now);
    take_over(room, peer, name);
    peer->may_return_until = 0;
}

static void update_member(struct room *room, struct room_peer *peer, double now)
{
    const enum presence presence =
        now - peer->heard_at > STALLED_AFTER_S ? PRESENCE_STALLED : peer->presence;
    room->lobby_version += peer->member->choices.presence != presence;
    peer->member->choices.presence = presence;
    if (presence == PRESENCE_HERE)
        peer->here_at = now;
    peer->long_away = now - peer->here_at > LONG_AWAY_S;
    if (now < peer->may_return_until)
        return_late(room, peer, now);

    struct error reason;
    if (now - peer->heard_at > SILENCE_LIMIT_MIN * ROOM_MINUTE_S)
        error_set(&reason, "the room heard nothing from here for %d minutes", SILENCE_LIMIT_MIN);
    else if (now - peer->active_at > IDLE_LIMIT_MIN * ROOM_MINUTE_S)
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
