/* The votes to end a race, to reset the standings, and to remove a member. Each driver's vote
 * stands until it is withdrawn or has no more meaning, so there is none to open or to close. */
#include "room/room.h"

/* Those who wait can end a race without a driver who has left it to the autopilot for this long, */
enum { AUTOPILOT_TICKS = 30 * TICKS_PER_SECOND };
/* and without any of its drivers from then on. */
enum { LONG_RACE_TICKS = 5 * ROOM_MINUTE_S * TICKS_PER_SECOND };

struct tally {
    int votes, needed;
};

static bool is_racing(const struct room *room, const struct room_peer *peer)
{
    return room->lobby.phase == ROOM_RACING && peer->car != NO_CAR &&
           room->race.session.race->world.progress[peer->car].car_state == CAR_RACING;
}

/* Whether the vote needs a driver who has not cast it. A stall or a look at a menu does not cost
 * anyone their race or their points. */
static bool has_say(const struct room *room, const struct room_peer *peer, enum vote_kind kind)
{
    if (kind != VOTE_END_RACE || !is_racing(room, peer))
        return !peer->join.scripted && !peer->long_away;
    const int last_driven = room->race.drivers[peer->car].held_until;
    return room->race.session.race->world.tick < last_driven + AUTOPILOT_TICKS;
}

/* A single vote removes nobody, and wipes out no other player's points. */
static int fewest_votes(const struct lobby *lobby, enum vote_kind kind)
{
    for (int row = 0; row < lobby->standing_count && kind == VOTE_RESET; row++) {
        const struct standing *standing = &lobby->standings[row];
        const struct lobby_member *owner = lobby_find(lobby, standing->name);
        if (!standing->rival && standing->points > 0 && !(owner && owner->votes[VOTE_RESET]))
            return 2;
    }
    return kind == VOTE_REMOVE ? 2 : 1;
}

/* Several logins of one person count once. */
static struct tally count_among(const struct room *room, enum vote_kind kind, int value,
                                bool only_waiting)
{
    const struct lobby *lobby = &room->lobby;
    int votes = 0, voters = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        bool included = !lobby->members[i].watching, voted = false, counts = false;
        for (int j = 0; j < lobby->member_count; j++) {
            if (lobby->members[j].id != lobby->members[i].id || lobby->members[j].watching)
                continue;
            included &= j >= i && !(only_waiting && is_racing(room, room->members[j]));
            voted |= lobby->members[j].votes[kind] == value;
            counts |= has_say(room, room->members[j], kind);
        }
        votes += included && voted;
        voters += included && (voted || counts);
    }
    return (struct tally){votes, int_max(voters / 2 + 1, fewest_votes(lobby, kind))};
}

/* A long race is ended by most of all the drivers, or by most of those who wait. */
static struct tally count(const struct room *room, enum vote_kind kind, int value)
{
    const struct tally all = count_among(room, kind, value, false);
    if (kind != VOTE_END_RACE || room->race.session.race->world.tick < LONG_RACE_TICKS)
        return all;
    const struct tally waiting = count_among(room, kind, value, true);
    return waiting.votes > 0 && waiting.needed - waiting.votes < all.needed - all.votes ? waiting
                                                                                        : all;
}

static struct room_peer *find_id(const struct room *room, int id)
{
    for (int i = 0; i < room->lobby.member_count; i++)
        if (room->lobby.members[i].id == id)
            return room->members[i];
    return NULL;
}

bool votes_cast(struct room *room, struct lobby_member *voter, enum vote_kind kind, int value,
                struct error *error)
{
    static const char *const aims[VOTE_KINDS] = {"end the race", "end the evening", "remove "};
    const struct room_peer *other = find_id(room, value);
    if (voter->watching)
        return error_set(error, "only a driver can vote");
    if (value && kind == VOTE_REMOVE && !other)
        return error_set(error, "they have left already");
    if (value && kind != VOTE_REMOVE &&
        (kind == VOTE_END_RACE) != (room->lobby.phase == ROOM_RACING))
        return error_set(error, "%s race is under way", kind == VOTE_END_RACE ? "no" : "a");
    voter->votes[kind] = kind == VOTE_REMOVE ? value : value > 0;
    if (value) {
        const struct tally tally = count(room, kind, voter->votes[kind]);
        room_notice(room, "%s votes to %s%s (%d of %d needed)", voter->name, aims[kind],
                    kind == VOTE_REMOVE ? other->member->name : "", tally.votes, tally.needed);
    }
    return true;
}

static void reset_standings(struct room *room)
{
    struct lobby *lobby = &room->lobby;
    standings_start_cup(lobby); /* which ranks them by all their points */
    for (int row = 0; row < ROOM_PODIUM; row++)
        lobby->podium[row] =
            row < lobby->standing_count ? lobby->standings[row] : (struct standing){0};
    lobby->resets = int_min(lobby->resets + (lobby->standing_count > 0), ROOM_MOST_COUNTED);
    lobby->standing_count = 0;
    room_notice(room, "The standings have been reset");
}

static void remove_logins(struct room *room, int id, double now)
{
    const struct formatted_text reason =
        text_format("the room voted to remove you for %d minutes", ROOM_REMOVAL_MIN);
    for (struct room_peer *peer; (peer = find_id(room, id));) {
        const struct lobby_member member = *peer->member;
        room->removals[room->removal_count++ % ROOM_REMOVALS] =
            (struct removal){peer->identity, now + ROOM_REMOVAL_MIN * ROOM_MINUTE_S};
        members_drop(room, peer, reason.text, now);
        room_notice(room, "%s is removed for %d minutes", member.name, ROOM_REMOVAL_MIN);
    }
}

static void carry_out(struct room *room, enum vote_kind kind, int value, double now)
{
    for (int i = 0; i < room->lobby.member_count; i++)
        if (room->lobby.members[i].votes[kind] == value)
            room->lobby.members[i].votes[kind] = 0;
    room->lobby_version++;
    if (kind == VOTE_REMOVE) {
        remove_logins(room, value, now);
    } else if (kind == VOTE_RESET) {
        reset_standings(room);
    } else {
        server_race_stop(&room->race);
        room->ended_by_vote = true;
        room_notice(room, "The race was ended by a vote");
    }
}

void votes_update(struct room *room, double now)
{
    for (enum vote_kind kind = 0; kind < VOTE_KINDS; kind++) {
        for (int i = 0; i < room->lobby.member_count; i++) {
            const int value = room->lobby.members[i].votes[kind];
            const struct tally tally = value ? count(room, kind, value) : (struct tally){0, 1};
            if (tally.votes >= tally.needed)
                carry_out(room, kind, value, now);
        }
    }
}
