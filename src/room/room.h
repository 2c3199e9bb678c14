/* The state of a room on its server, and its rules: who is let in and under what name, when a race
 * starts, and what follows it. server.c speaks the protocol for them. */
#ifndef DRIFTTY_ROOM_ROOM_H
#define DRIFTTY_ROOM_ROOM_H

#include "driftty/room/server.h"
#include "room/server_race.h"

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
    double heard_at, active_at;
    double messages_free_at, chat_free_at; /* when each rate limit's whole burst is back */

    char wanted_name[NAME_SIZE];
    uint64_t visitor;       /* the same for every login of one person to an arcade; otherwise 0 */
    enum presence presence; /* as the member has it; the lobby also counts silence */
    int car;                /* in the last race, or NO_CAR */

    /* How much it has been sent. */
    int lobby_version, ballot_version, chat_count, race_number;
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

    struct offer terms;
    struct rng rng;
    struct ballot ballot;
    int ballot_version;
    struct chat chat;

    struct server_race race;
    char entrants_wanted[ROOM_DRIVERS][NAME_SIZE]; /* the name that each asked for */
    double starts_at;                              /* or 0 */
    double results_until;
};

/* The first to be let in makes the room, and the terms are then taken from `join`. */
bool members_admit(struct room *room, struct room_peer *peer, struct join *join, double now,
                   struct error *error);
/* Its index in the lobby's list; the peer must be a member. */
int members_index(const struct room *room, const struct room_peer *peer);
/* Takes any peer out of the room. With a reason, the peer is told it. */
void members_drop(struct room *room, struct room_peer *peer, const char *reason, double now);
/* With an empty name, the room itself says it. */
void room_say(struct room *room, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
