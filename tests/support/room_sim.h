/* A room and its clients in simulated time, over links that can be slow, uneven or stalled. */
#ifndef DRIFTTY_TESTS_ROOM_SIM_H
#define DRIFTTY_TESTS_ROOM_SIM_H

#include "driftty/room/client.h"
#include "driftty/room/server.h"
#include "support/link.h"

enum { SIM_PLAYERS = ROOM_PEERS };

struct sim_player {
    struct room_client *client; /* null when this entry is free */
    struct room_peer *peer;     /* null once the room has closed the connection */
    struct link up, down;
    struct error lost; /* once the client has given up */

    /* These may be set at any time. */
    double round_trip, jitter;          /* seconds; a packet is up to `jitter` later, each way */
    double stalled_until, frozen_until; /* the link, and the program */
    bool away;                          /* it steps with no command */
    /* By default it follows the road. */
    struct command (*drive)(void *owner, const struct room_race *race);
    void (*stepped)(void *owner, const struct room_race *race);
    void *owner;
};

struct room_sim {
    struct room *room;
    struct rng rng;
    double now, room_due;
    struct sim_player players[SIM_PLAYERS];

    /* Each race that a client sees to its end is checked against the others' and verified. */
    int ends_seen, ends_differing;
    int last_number;
    uint64_t last_hash;
};

/* One lap of the smallest ring, with three cars. */
struct join_request room_sim_request(const char *name);

struct room_sim *room_sim_new(uint64_t seed);
void room_sim_free(struct room_sim *sim);
/* With no token, requests of one name come from one program. */
struct sim_player *room_sim_connect(struct room_sim *sim, const struct join_request *request);
/* Connects, and runs until the player is in the lobby or has been refused. */
struct sim_player *room_sim_join(struct room_sim *sim, const struct join_request *request);
void room_sim_leave(struct room_sim *sim, struct sim_player *player);
void room_sim_ready(const struct sim_player *player);

void room_sim_run(struct room_sim *sim, double seconds);
/* False if the room is not in that phase within so many seconds. */
bool room_sim_run_until(struct room_sim *sim, enum room_phase phase, double seconds);

struct sim_tally {
    int races, joins, drops, stalls;
    int proposals, votes, renames, answers, removals;
    int ends_seen, ends_differing, names_twice;
    int lost;  /* clients that gave up for another reason than a new login, a vote or a limit */
    int stuck; /* races that did not start or end in time, and rooms that outlived their players */
};

/* Runs a room for that many races, while players come, go, stall, chat, propose and vote at random,
 * one of them `every` so many seconds. */
void room_sim_chaos(enum mode mode, uint64_t seed, int races, double every,
                    struct sim_tally *tally);

#endif
