/* The state of a room's client. client.c keeps the lobby. client_race.c follows the server's log of
 * a race, predicts what comes next, keeps time with the server, and sends its commands. */
#ifndef DRIFTTY_ROOM_CLIENT_STATE_H
#define DRIFTTY_ROOM_CLIENT_STATE_H

#include "room/protocol.h"

enum { CLOCK_SAMPLES = 8 };

/* How far a car is drawn from where it is predicted to be. */
struct correction {
    vec2 position;
    double heading;
};

/* Runs a copy of a race ahead of what the server has confirmed, so that a key is answered at once.
 * When the server's steps arrive, the copy is rolled back to them and run forward again. */
struct client_race {
    struct room_race race;
    struct race_end end;
    bool confirmed_more; /* since the last rollback */
    int caught_up_at;    /* the server's tick when it sent the start */
    struct input input;  /* not yet sent */
    struct command_queue own;
    struct correction corrections[WORLD_CARS];
    struct events waiting; /* for the next step */

    /* The own car's events of each kind: those up to the confirmed world, those up to the predicted
     * one, and those that have been given out, the last of them at `given_at`. */
    int confirmed_counts[EVENT_KINDS], predicted_counts[EVENT_KINDS];
    int given_counts[EVENT_KINDS], given_at[EVENT_KINDS];

    double offset, wanted_offset; /* from the client's clock to the tick that should be predicted */
    double samples[CLOCK_SAMPLES];
    int sample_count;
    bool has_server_samples; /* the samples are the server's, of when the own commands reach it */
};

struct room_client {
    struct inbox inbox;
    struct buffer output;
    struct error refusal; /* of a request that is not worth sending */
    bool greeted, admitted;
    bool unread; /* the last update stopped short of the inbox's end */
    bool heard;  /* since the last update */
    double began, updated_at, heard_at, heartbeat_at;

    struct room_state state;
    bool always_ready;
    bool proposing;                 /* and so will vote for the proposal once it is on the ballot */
    int muted[ROOM_MEMBERS], mutes; /* the latest ids, and how many there have been */
    struct client_race race;
};

/* Takes MESSAGE_START, in place of the last race. */
bool client_race_start(struct client_race *self, struct message *message, const struct lobby *lobby,
                       struct error *error);
bool client_race_is_running(const struct client_race *self);
/* Takes a message of the log, or MESSAGE_CLOCK. False when the two copies of the race differ. */
bool client_race_take(struct client_race *self, struct message *message, struct error *error);
/* Call after the messages that have arrived. */
void client_race_update(struct room_client *client);

#endif
