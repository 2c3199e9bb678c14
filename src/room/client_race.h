/* A room's race on a client: it follows the server's log, predicts what comes next, keeps time with
 * the server, and sends the own car's commands. */
#ifndef DRIFTTY_ROOM_CLIENT_RACE_H
#define DRIFTTY_ROOM_CLIENT_RACE_H

#include "driftty/room/client.h"
#include "room/protocol.h"

enum { CLOCK_SAMPLES = 8 };

/* How far a car is drawn from where it is predicted to be. */
struct correction {
    vec2 position;
    double heading;
};

/* Runs a copy of a race ahead of what the server has confirmed, so that a key is answered at once.
 * When the server's steps arrive, the copy is rolled back to them and run forward again. */
struct race_prediction {
    struct room_race *race;
    struct command_queue own;
    struct correction corrections[WORLD_CARS];
    struct events waiting; /* for the next step */

    /* The own car's events of each kind: those up to the confirmed world, those up to the predicted
     * one, and those that have been given out, the last of them at `given_at`. */
    int confirmed_counts[EVENT_KINDS], predicted_counts[EVENT_KINDS];
    int given_counts[EVENT_KINDS], given_at[EVENT_KINDS];
};

/* Starts zeroed, and must not be moved once started. A `clock` is the client's, in ticks. */
struct client_race {
    struct room_race race;
    struct race_prediction prediction;
    struct race_end end;
    bool confirmed_more; /* since the last rollback */
    int caught_up_at;    /* the server's tick when it sent the start */
    struct input input;  /* not yet sent */

    double offset, wanted_offset; /* from the clock to the tick that should be predicted */
    double samples[CLOCK_SAMPLES];
    int sample_count;
    bool has_server_samples; /* the samples are the server's, of when the own commands reach it */
};

/* Takes MESSAGE_START, in place of the last race. */
bool client_race_start(struct client_race *client, struct message *message,
                       const struct lobby *lobby, struct error *error);
void client_race_free(struct client_race *client);
bool client_race_is_running(const struct client_race *client);

/* Takes a message of the log, or MESSAGE_CLOCK. False when the two copies of the race differ. */
bool client_race_take(struct client_race *client, struct message *message, struct error *error);
/* Call after the messages that have arrived. */
void client_race_update(struct client_race *client, double clock);
/* Ends it where it stands. */
void client_race_finish(struct client_race *client);

bool client_race_step_is_due(const struct client_race *client, double clock);
/* The clock at which the next batch of commands can be sent. */
double client_race_batch_due(const struct client_race *client);
void client_race_step(struct client_race *client, const struct command *command, double clock,
                      struct buffer *out);

#endif
