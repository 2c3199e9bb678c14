/* The state of a room on its server, and its rules. members.c decides who is let in and who they
 * are, votes.c what a majority wants, and room.c what is on the ballot and when a race starts.
 * server_race.c runs that race, and server.c speaks the protocol for them all. */
#ifndef DRIFTTY_ROOM_ROOM_H
#define DRIFTTY_ROOM_ROOM_H

#include "driftty/room/server.h"
#include "room/protocol.h"

#define ROOM_DEFAULT_DRIVER "Player"
/* A race goes on this long with none of its drivers, for one of them to log in again. */
#define ROOM_EMPTY_RACE_S 10.0

enum { ROOM_REMOVAL_MIN = 10, ROOM_REMOVALS = 16, ROOM_MINUTE_S = 60 };

enum peer_stage { PEER_GREETING, PEER_JOINING, PEER_MEMBER, PEER_DROPPED };

struct room_peer {
    enum peer_stage stage;
    struct inbox inbox;
    struct buffer replies; /* to this peer alone; the rate limits bound it */
    double heard_at, active_at, here_at;
    double messages_free_at, chat_free_at, requests_free_at; /* when each whole burst is back */

    struct join_request join;
    struct lobby_member *member; /* in the lobby's list, while it is one */
    struct identity identity;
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

struct remote_driver {
    struct command_queue queue;
    struct command held;  /* for a step whose own command has not come */
    int held_until;       /* the tick from which the autopilot has the car instead */
    uint8_t late_presses; /* owed to the next step */
    bool driving;
};

/* It steps the world with whatever commands have come, and logs the ones that it used as messages.
 * Each member reads that log at their own pace, a late one from its start. */
struct server_race {
    int number;
    struct offer offer; /* a copy, since the ballot changes during a race */
    struct entrants entrants;
    struct race_session session;
    struct remote_driver drivers[ROOM_DRIVERS];
    struct buffer log;
    double began; /* when the world was at tick 0 */
    struct race_end end;
    int players_done_ticks;
    bool over;
};

struct room {
    struct lobby lobby;
    struct room_peer *members[ROOM_MEMBERS]; /* beside the lobby's */
    struct room_peer *peers[ROOM_PEERS];
    int peer_count;
    int lobby_version;
    double left_at; /* of the last member to leave */
    struct removal {
        struct identity identity;
        double until;
    } removals[ROOM_REMOVALS]; /* the latest */
    int removal_count;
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

/* Takes the terms' text if it succeeds. */
bool room_make(struct room *room, const struct room_peer *maker, struct offer *terms,
               struct error *error);
/* Puts a member's race on the ballot, and takes its text if it does. */
bool room_propose(struct room *room, struct lobby_member *member, struct offer *offer,
                  struct error *error);
/* All its drivers have been gone for longer than a new login takes. */
bool room_race_is_abandoned(const struct room *room, double now);
/* For everyone. */
void room_notice(struct room *room, const char *format, ...) PRINTF_LIKE(2, 3);

/* The first to be let in makes the room. */
bool members_admit(struct room *room, struct room_peer *peer, struct offer *terms, double now,
                   struct error *error);
/* Takes any peer out of the room. With a reason, the peer is told it. */
void members_drop(struct room *room, struct room_peer *peer, const char *reason, double now);
/* Marks the silent as stalled, and drops those past a limit. */
void members_update(struct room *room, double now);
bool members_take_request(struct room *room, struct room_peer *peer,
                          const struct member_request *request, double now, struct error *error);

bool votes_cast(struct room *room, struct lobby_member *voter, enum vote_kind kind, int value,
                struct error *error);
/* Does whatever has a majority. */
void votes_update(struct room *room, double now);

/* Replaces the last race. */
bool server_race_start(struct server_race *race, const struct offer *offer,
                       const struct entrants *entrants, double now);
void server_race_free(struct server_race *race);

void server_race_input(struct server_race *race, int car, const struct input *input);
/* Makes the next step the last. */
void server_race_stop(struct server_race *race);
/* Takes the steps that are due. */
void server_race_update(struct server_race *race, double now);
double server_race_deadline(const struct server_race *race);
/* Appends a few kilobytes of whole messages from the log, and moves `position` past them. */
void server_race_read_log(const struct server_race *race, size_t *position, struct buffer *out);

#endif
