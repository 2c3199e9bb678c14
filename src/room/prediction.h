/* Runs a copy of a race ahead of what the server has confirmed, so that a key is answered at once.
 * When the server's steps arrive, the copy is rolled back to them and run forward again. */
#ifndef DRIFTTY_ROOM_PREDICTION_H
#define DRIFTTY_ROOM_PREDICTION_H

#include "driftty/room/client.h"
#include "room/steps.h"

/* How far a car is drawn from where it is predicted to be. */
struct correction {
    vec2 position;
    double heading;
};

/* Starts zeroed but for `race`. */
struct prediction {
    struct room_race *race;
    struct command_queue own;
    struct correction corrections[WORLD_CARS];
    struct events waiting; /* for the next step */

    /* The own car's events of each kind: those up to the confirmed world, those up to the predicted
     * one, and those that have been given out, the last of them at `given_at`. */
    int confirmed_counts[EVENT_KINDS], predicted_counts[EVENT_KINDS];
    int given_counts[EVENT_KINDS], given_at[EVENT_KINDS];
};

/* Call after each step of the confirmed race, */
void prediction_confirm(struct prediction *prediction);
/* and this after the last of a run of them. */
void prediction_roll_back(struct prediction *prediction);
/* One more step, unless the race is finished. `command` is null when the own car is not driven. */
void prediction_step(struct prediction *prediction, const struct command *command);

#endif
