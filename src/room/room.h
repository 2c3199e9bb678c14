/* The state of a room on its server, and its rules. members.c decides who is let in and who they
 * are, votes.c what a majority wants, and room.c what is on the ballot and when a race starts.
 * server.c speaks the protocol for them. */
#ifndef DRIFTTY_ROOM_ROOM_H
#define DRIFTTY_ROOM_ROOM_H

#include "driftty/room/server.h"
#include "room/server_race.h"

#define ROOM_DEFAULT_DRIVER "Player"
/* A race goes on this long with none of its drivers, for one of them to log in again. */
#define ROOM_EMPTY_RACE_S 10.0

enum { ROOM_REMOVAL_MIN = 10, ROOM_REMOVALS = 16, ROOM_MINUTE_S = 60 };

enum peer_stage { PEER_GREETING, PEER_JOINING, PEER_MEMBER, PEER_DROPPED };

/* So many at once, and then so many a second. */
struct rate_limit {
    double burst, per_second;
};

struct room_peer {
    enum peer_stage stage;
    struct inbox inbox;
    struct buffer replies; /* to this peer alone; the rate limits bound it */
    char room_name[ROOM_NAME_SIZE];
    double heard_at, active_at, here_at;
    double messages_free_at, chat_free_at, requests_free_at; /* when each whole burst is back */

    struct identity identity;
    struct car_look look;
    bool in_arcade, scripted;
    char question[NAME_SIZE]; /* the absent driver whom this member may say that they are */
    enum presence presence;   /* as the member has it; the lobby also counts silence */
    double may_return_until;  /* to the seat of an older login with the same key */
    bool long_away;           /* so a majority is counted without them */
    int car;                  /* in the last race, or NO_CAR */

    /* How much it has been sent. */
    int lobby_version, offer_numbers[ROOM_MOST_CHOICES], chat_count, notice_count, race_number;
    size_t log_position;
    double lobby_sent_at, sent_at;

    /* The most by which the race's tick has been past the clock in its inputs, of late. */
    int64_t clock_offset;
    int clock_samples;
    double clock_sent_at;
};

struct room {
    struct lobby lobby;
    struct room_peer *members[ROOM_MEMBERS]; /* beside the lobby's */
    struct room_peer *peers[ROOM_PEERS];
    int peer_count;
    int lobby_version;
    double left_at; /* of the last member to leave */
    struct {
        struct identity identity;
        double until;
    } removals[ROOM_REMOVALS]; /* the latest */
    int removal_count, admissions;
    bool (*may_use_name)(uint64_t visitor, const char *name);

    struct offer terms;
    const struct room_peer *maker; /* null once they have left */
    bool has_makers_terms;         /* rather than the host's or the default ones */
    struct rng rng;
    struct ballot ballot;
    int offers_made;
    struct chat chat, notices;

    struct server_race race;
    struct identity car_owners[ROOM_DRIVERS];
    bool ended_by_vote;
    double starts_at; /* or 0 */
    double results_until;
};

/* The terms are taken from `join`. */
bool room_make(struct room *room, const struct room_peer *maker, struct join *join,
               struct error *error);
/* Puts a member's race on the ballot, and takes its text if it does. */
bool room_propose(struct room *room, const struct room_peer *peer, struct offer *offer,
                  struct error *error);
/* All its drivers have been gone for longer than a new login takes. */
bool room_race_is_abandoned(const struct room *room, double now);
/* For everyone. */
void room_notice(struct room *room, const char *format, ...) PRINTF_LIKE(2, 3);

/* The first to be let in makes the room. */
bool members_admit(struct room *room, struct room_peer *peer, struct join *join, double now,
                   struct error *error);
/* Its index in the lobby's list; the peer must be a member. */
int members_index(const struct room *room, const struct room_peer *peer);
/* Takes any peer out of the room. With a reason, the peer is told it. */
void members_drop(struct room *room, struct room_peer *peer, const char *reason, double now);
/* Marks the silent as stalled, and drops those past a limit. */
void members_update(struct room *room, double now);
bool members_take_request(struct room *room, struct room_peer *peer,
                          const struct member_request *request, double now, struct error *error);

bool votes_cast(struct room *room, int member, enum vote_kind kind, int value, struct error *error);
/* Does whatever has a majority. */
void votes_update(struct room *room, double now);

#endif
