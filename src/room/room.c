#include "room/room.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"

#define START_AFTER_READY_S 15.0
#define RESULTS_S 5.0
#define LOBBY_UPDATE_S 0.1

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
           (room->lobby.phase != ROOM_RACING || now - room->left_at > ROOM_EMPTY_RACE_S);
}

void room_set_name_check(struct room *room, bool (*may_use)(uint64_t visitor, const char *name))
{
    room->may_use_name = may_use;
}

/* Nobody could show later that the points of a default name were theirs. */
void room_save_standings(const struct room *room, struct buffer *out)
{
    struct lobby saved = {0};
    for (int row = 0; row < room->lobby.standing_count; row++) {
        const struct standing *standing = &room->lobby.standings[row];
        if (standing->rival || standing->owner.name[0] || standing->owner.visitor)
            saved.standings[saved.standing_count++] = *standing;
    }
    if (saved.standing_count > 0)
        wire_saved_standings(MESSAGE_TO(out), &saved);
}

void room_load_standings(struct room *room, const struct buffer *bytes)
{
    struct message message = {.bits = bits_read(bytes)};
    wire_saved_standings(&message, &room->lobby);
    if (message.bits.failed)
        room->lobby.standing_count = 0;
    standings_start_cup(&room->lobby);
}

void room_notice(struct room *room, const char *format, ...)
{
    struct chat_line *line = chat_add(&room->notices);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
}

/* Call when a place on the ballot has a new race. */
static void renew_choice(struct room *room, int choice)
{
    struct lobby *lobby = &room->lobby;
    room->ballot.offers[choice].number = ++room->offers_made;
    lobby->choice_count = room->ballot.count = int_max(room->ballot.count, choice + 1);
    for (int i = 0; i < lobby->member_count; i++)
        if (lobby->members[i].choices.vote == choice)
            lobby->members[i].choices.vote = ROOM_NO_VOTE;
    room->lobby_version++;
}

/* It replaces the member's last, or a race that nobody wants, but never the first. The ballot grows
 * only when there is neither. */
static bool place_proposal(struct room *room, struct lobby_member *member, struct offer *offer)
{
    int choice = member->proposal;
    for (int i = room->ballot.count - 1; i > 0 && choice <= 0; i--)
        if (!lobby_proposer(&room->lobby, i) && lobby_votes(&room->lobby, i) == 0)
            choice = i;
    if (choice <= 0)
        choice = room->ballot.count;
    if (choice == ROOM_MOST_CHOICES)
        return false;
    buffer_free(&room->ballot.offers[choice].text);
    room->ballot.offers[choice] = *offer;
    offer->text = (struct buffer){0};
    member->proposal = choice;
    renew_choice(room, choice);
    return true;
}

bool room_propose(struct room *room, struct lobby_member *member, struct offer *offer,
                  struct error *error)
{
    if (member->watching)
        return error_set(error, "only a driver can propose a race");
    if (offer->text.size > PROPOSAL_TRACK_MAX_BYTES)
        return error_set(error, "a proposal's track can take %d KiB",
                         PROPOSAL_TRACK_MAX_BYTES / 1024);
    if (!offer_check_cost(offer, "a proposal", error) || !offer_settle(offer, error))
        return false;
    if (lobby_drivers(&room->lobby) > offer_most_drivers(offer))
        return error_set(error, "that race takes at most %d drivers", offer_most_drivers(offer));
    if (!place_proposal(room, member, offer))
        return error_set(error, "the ballot is full, with %d races", ROOM_MOST_CHOICES);
    room_notice(room, "%s proposes race %d", member->name, member->proposal + 1);
    return true;
}

/* The proposals that have not been raced stay. */
static void offer_next_races(struct room *room)
{
    struct lobby *lobby = &room->lobby;
    struct ballot old = room->ballot;
    room->ballot = (struct ballot){0};
    if (lobby_is_in_cup(lobby)) {
        ballot_next_round(&room->ballot, room->race.offer.setup);
        room->ballot.offers[0].one_car = room->race.offer.one_car;
    } else {
        const bool again = lobby->races > 0 || !room->maker;
        ballot_draw(&room->ballot, &room->terms, again, &room->rng);
    }
    for (int choice = 0; choice < room->ballot.count; choice++)
        renew_choice(room, choice);
    int proposals[ROOM_MEMBERS] = {0};
    for (int i = 0; i < lobby->member_count; i++) {
        proposals[i] = lobby->members[i].proposal;
        lobby->members[i].choices.vote = ROOM_NO_VOTE;
        if (proposals[i] > 0)
            lobby->members[i].proposal = ROOM_NO_VOTE;
    }
    for (int i = 0; i < lobby->member_count; i++)
        if (proposals[i] > 0)
            place_proposal(room, &lobby->members[i], &old.offers[proposals[i]]);
    ballot_free(&old);
}

bool room_make(struct room *room, const struct room_peer *maker, struct offer *terms,
               struct error *error)
{
    const struct join_request *join = &maker->join;
    if (!offer_settle(terms, error))
        return false;
    if (join->start_at > offer_most_drivers(terms))
        return error_set(error, "this race takes at most %d drivers, so it cannot start at %d",
                         offer_most_drivers(terms), join->start_at);
    room->terms = *terms;
    terms->text = (struct buffer){0};
    room->maker = maker;
    room->has_makers_terms = !join->host_terms;
    text_copy(room->lobby.name, ROOM_NAME_SIZE, join->room);
    room->lobby.start_at = join->start_at;
    offer_next_races(room);
    return true;
}

/* Returns whether the ballot is out of date, which is not worth everyone's votes if it is much as
 * the default terms would have made it. */
static bool lapse_makers_terms(struct room *room)
{
    room->lobby_version += room->lobby.start_at > 0;
    room->lobby.start_at = 0;
    if (!room->has_makers_terms)
        return false;
    const struct race_setup old = room->terms.setup, usual = offer_default_terms();
    room->has_makers_terms = false;
    room->terms.setup = usual;
    buffer_free(&room->terms.text);
    for (int i = 0; i < room->lobby.member_count; i++)
        if (room->lobby.members[i].proposal == 0)
            room->lobby.members[i].proposal = ROOM_NO_VOTE;
    const struct rules *was = &old.plan.rules, *now = &usual.plan.rules;
    return old.track[0] || was->mode != now->mode || was->laps != now->laps ||
           was->cars != now->cars || was->items != now->items ||
           old.plan.difficulty != usual.plan.difficulty || old.layout != usual.layout ||
           old.bubble.width != usual.bubble.width || old.bubble.height != usual.bubble.height;
}

bool room_race_is_abandoned(const struct room *room, double now)
{
    for (int i = 0; i < room->lobby.member_count; i++)
        if (room->members[i]->car != NO_CAR)
            return false;
    return now - room->left_at > ROOM_EMPTY_RACE_S;
}

/* Being ready, and a vote, are for one start only. */
static void begin_or_end_race(struct room *room, enum room_phase phase)
{
    struct lobby *lobby = &room->lobby;
    lobby->phase = phase;
    for (int i = 0; i < lobby->member_count; i++) {
        lobby->members[i].choices.ready = false;
        lobby->members[i].choices.vote = ROOM_NO_VOTE;
        lobby->members[i].votes[VOTE_END_RACE] = lobby->members[i].votes[VOTE_RESET] = 0;
    }
    room->ended_by_vote = false;
    room->starts_at = 0;
    room->lobby_version++;
}

static void enter(struct room *room, struct room_peer *peer, struct entrants *entrants)
{
    const int car = peer->car = entrants->count++;
    text_copy(entrants->names[car], NAME_SIZE, peer->member->name);
    room->car_owners[car] = peer->identity;
    peer->question[0] = '\0';
    entrants->cars[car] = peer->member->choices.car;
    entrants->looks[car] = peer->join.look;
}

/* Newcomers start in front, and the leader of the table at the back. The first race ignores saved
 * standings, so that a script gets the same grid each time. Whoever finds the grid full watches. */
static struct entrants form_grid(struct room *room, int most)
{
    const struct lobby *lobby = &room->lobby;
    struct entrants entrants = {0};
    int rows[ROOM_MEMBERS] = {0};
    for (int i = 0; i < lobby->member_count; i++) {
        const int row = standings_find(lobby, lobby->members[i].name, false);
        rows[i] = row < 0 || lobby->races == 0 ? lobby->standing_count : row;
        room->members[i]->car = NO_CAR;
    }
    for (int row = lobby->standing_count; row >= 0; row--)
        for (int i = 0; i < lobby->member_count; i++)
            if (!lobby->members[i].watching && rows[i] == row && entrants.count < most)
                enter(room, room->members[i], &entrants);
    return entrants;
}

/* A bit for each of the best rivals in the standings, up to that many. */
static int best_rivals(const struct lobby *lobby, int most)
{
    int rivals = 0;
    for (int row = 0; row < lobby->standing_count && most > 0; row++) {
        for (int rival = 0; rival < ROSTER_RIVALS && lobby->standings[row].rival; rival++) {
            if (text_same(lobby->standings[row].name, roster_rivals[rival].name)) {
                rivals |= 1 << rival;
                most--;
            }
        }
    }
    return rivals;
}

static void start_race(struct room *room, double now)
{
    const int choice = lobby_leading_choice(&room->lobby);
    const struct offer *offer = &room->ballot.offers[choice];
    struct entrants entrants = form_grid(room, offer_most_drivers(offer));
    entrants.known_rivals =
        best_rivals(&room->lobby, offer->setup.plan.rules.cars - entrants.count);
    if (!server_race_start(&room->race, offer, &entrants, now)) {
        while (room->lobby.member_count > 0)
            members_drop(room, room->members[0], "the room could not build its track", now);
        return;
    }
    for (int i = 0; i < room->lobby.member_count && choice > 0; i++)
        if (room->lobby.members[i].proposal == choice)
            room->lobby.members[i].proposal = ROOM_NO_VOTE;
    if (offer->setup.round == 0) {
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
    for (int car = 0; car < room->race.entrants.count; car++)
        lobby->standings[standings_find(lobby, race->roster.names[car], false)].owner =
            room->car_owners[car];
    lobby->races = int_min(lobby->races + 1, ROOM_MOST_COUNTED);
    lobby->cup_round += modes[race->plan.rules.mode].is_series;
    if (room->ended_by_vote) { /* or else the next race would be just like it */
        lapse_makers_terms(room);
        lobby->cup_round = 0;
        standings_start_cup(lobby);
    } else { /* the lobby shows the latest notice, which may be about this race */
        room_notice(room, ROOM_RACE_OVER_NOTICE);
    }
    offer_next_races(room);
    begin_or_end_race(room, ROOM_RESULTS);
    room->results_until = now + RESULTS_S;
}

/* The countdown runs while at least half are ready. After its first race, so it does in a room with
 * a `start_at` that has that many drivers. */
static bool is_time_to_start(struct room *room, double now)
{
    const struct lobby *lobby = &room->lobby;
    const bool enough = lobby->start_at > 0 && lobby_drivers(lobby) >= lobby->start_at;
    if (lobby->start_at > 0 && lobby->races == 0)
        return enough;
    int ready, awaited;
    lobby_count_ready(lobby, &ready, &awaited);
    if ((!ready || ready < awaited) && !enough)
        room->starts_at = 0;
    else if (room->starts_at == 0)
        room->starts_at = now + START_AFTER_READY_S;
    return (ready && !awaited) || (room->starts_at > 0 && now >= room->starts_at);
}

double room_update(struct room *room, double now)
{
    struct lobby *lobby = &room->lobby;
    members_update(room, now);
    votes_update(room, now);
    if (!room->maker && lapse_makers_terms(room) && lobby->phase != ROOM_RACING)
        offer_next_races(room);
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
