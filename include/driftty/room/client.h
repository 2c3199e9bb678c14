/* One member's side of a room: the lobby as last told, and a copy of the race that runs ahead of
 * the server's. It is given bytes and the time, and has no socket or clock: see net/connection.h.
 *
 *     update the connection
 *     while (room_client_step_is_due(client, now)) {
 *         read the controls against race->predicted;
 *         room_client_step(client, &command, now);
 *         show race->shown and race->events to the view and the sound;
 *     }
 *     flush the connection
 */
#ifndef DRIFTTY_ROOM_CLIENT_H
#define DRIFTTY_ROOM_CLIENT_H

#include "driftty/room/lobby.h"
#include "driftty/session/race_session.h"

struct join_request {
    char room[ROOM_NAME_SIZE]; /* from room_name_parse */
    char name[NAME_SIZE];      /* the room makes it unique, and fills in an empty one */
    uint64_t visitor;          /* their id in an arcade, or 0 */
    uint64_t token;            /* a secret that is the same for as long as this program runs */
    bool in_arcade;            /* where a name may belong to someone else */
    bool scripted;             /* nobody is there to answer a question, or to vote */
    bool watching;
    bool always_ready; /* as the autopilot is */
    enum car_kind car; /* CAR_AUTO for the room's own */
    struct car_look look;

    /* The room's terms, which count only if this makes it. */
    struct race_setup setup;
    const struct track *track; /* the setup's, if it names one; needed only by room_client_new */
    int start_at;
    bool proposes;   /* they were asked for, so in a room that exists they go on the ballot */
    bool host_terms; /* they are an arcade's, and outlast the room's maker */
};

enum member_request_kind {
    REQUEST_RENAME, /* to `name`, for this login */
    REQUEST_WATCH,  /* a `value` of 0 asks to drive */
    REQUEST_ANSWER, /* to the room's question; a `value` of 1 is yes */
    REQUEST_VOTE,   /* `value` becomes this member's vote of that kind */
    REQUEST_KINDS,
};

struct member_request {
    enum member_request_kind kind;
    enum vote_kind vote;
    int value;
    char name[NAME_SIZE];
};

/* A race in a room. It keeps its address until the client is freed. */
struct room_race {
    int number; /* from 1. When it or `car` changes, all else here is new, the track included. */
    /* What the server has confirmed, with its recording. It has one seat if `car` is a car, and
     * otherwise none. `race->autopilot` says whose cars the autopilot has, and `race->assisted`
     * whether it has driven this member's. Once `finished`, it is ready to be saved; a car that is
     * still CAR_RACING then ran out of time. Never step or finish it, or load its setup's track. */
    struct race_session session;
    int car;          /* this member's, or NO_CAR */
    bool catching_up; /* with a race that was under way, so not worth drawing yet */
    int ends_at;      /* the tick at which it will be stopped, or 0 */
    bool has_winner;  /* until it has, progress by any car clears `ends_at` */

    struct world predicted; /* for the controls and telemetry */
    struct world shown;     /* the same, with corrections spread over a few frames */
    struct events events;   /* to show and sound after this step; none comes twice */
};

/* A race on the ballot. To practise, build a copy from the track's source. */
struct ballot_race {
    struct race_setup setup;
    struct track track;
    bool one_car; /* everyone drives the setup's */
};

/* What a member knows of the room. It keeps its address, but any update may change it. */
struct room_state {
    struct lobby lobby;
    struct lobby_member
        *self; /* in the lobby's list, showing at once what room_client_choose got */
    struct ballot_race ballot[ROOM_MOST_CHOICES];
    struct chat chat, notices;
    char question[NAME_SIZE]; /* the room asks if this member is that absent driver; or empty */
    int changes;              /* goes up whenever any of the above has changed */
    int races_ended;          /* whose end this member has seen */
};

/* A room that is silent for this long is given up. */
enum { ROOM_LOST_AFTER_S = 60 };

struct room_client;

struct room_client *room_client_new(const struct join_request *request, double now);
void room_client_free(struct room_client *client);

/* Takes bytes from the server. */
void room_client_receive(struct room_client *client, const void *bytes, size_t size);
/* Acts on them. It stops at the end of a race, so the caller sees each one `finished`. False when
 * the room has refused or dropped this member, or cannot be understood. */
bool room_client_update(struct room_client *client, double now, struct error *error);
/* For when the room is lost: a race under way is finished where it stands. */
void room_client_abandon(struct room_client *client);
/* Bytes for the server. The caller removes those that it has sent. */
struct buffer *room_client_output(struct room_client *client);
/* When to update again, and take the steps that are due, if nothing arrives. */
double room_client_deadline(const struct room_client *client);

/* Null until the room has let this member in. */
const struct lobby *room_client_lobby(const struct room_client *client);
const struct room_state *room_client_state(const struct room_client *client);
/* Whether the server has been silent for longer than it ever means to be. */
bool room_client_is_stalled(const struct room_client *client, double now);

/* Ready, vote, car and presence. A race's start and end clear the first two. Cheap to repeat. */
void room_client_choose(struct room_client *client, struct member_choices choices);
/* The room answers any of these three with a notice if it refuses, as it does too many at once. */
void room_client_say(struct room_client *client, const char *text);
void room_client_request(struct room_client *client, struct member_request request);
/* Puts a race on the ballot and votes for it. `track` is the setup's, if it names one. */
void room_client_propose(struct room_client *client, const struct race_setup *setup,
                         const struct track *track, bool one_car);
/* Drops the chat of the member with that id from now on, or hears it again. */
void room_client_mute(struct room_client *client, int id, bool muted);
bool room_client_is_muted(const struct room_client *client, int id);

/* The race under way, or the last one. Null before the first. */
struct room_race *room_client_race(struct room_client *client);
bool room_client_step_is_due(const struct room_client *client, double now);
/* A null command leaves the car to the autopilot, as does half a second without a step. */
void room_client_step(struct room_client *client, const struct command *command, double now);

#endif
