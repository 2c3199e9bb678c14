/* What a room and its clients agree on: each message's fields, the timing of a race's steps, and
 * when a race is stopped.
 *
 * A message's one function writes it or reads it:
 *
 *     wire_input(MESSAGE_TO(out), &input);
 *     wire_input(message, &input); // into a zeroed struct; then look at message->bits.failed
 */
#ifndef DRIFTTY_ROOM_PROTOCOL_H
#define DRIFTTY_ROOM_PROTOCOL_H

#include "driftty/room/client.h"
#include "driftty/room/wire.h"
#include "room/ballot.h"

enum {
    STEPS_BATCH = 4,                     /* are sent at a time, each way */
    STEPS_MOST_AHEAD = TICKS_PER_SECOND, /* that a client runs past what is confirmed */
    STEPS_KEPT = 2 * STEPS_MOST_AHEAD,   /* commands that wait for their turn */
    STEPS_HELD = TICKS_PER_SECOND / 2,   /* the last command lasts, before the autopilot's */
    STEPS_AFTER_WINNER = 30 * TICKS_PER_SECOND,
    STEPS_WITHOUT_PROGRESS = 30 * TICKS_PER_SECOND,
    STEPS_LONGEST_RACE = 60 * 60 * TICKS_PER_SECOND,
};

/* The buttons whose press must count once, however late it comes. */
enum { STEPS_PRESSES = COMMAND_USE | COMMAND_RESCUE | COMMAND_BOOST };

struct dated_choices {
    int starts_and_ends; /* of the lobby in which they were made */
    struct member_choices choices;
};

struct lobby_update {
    struct lobby lobby;
    int self;                 /* which member the reader is */
    char question[NAME_SIZE]; /* as in a `room_state` */
    int new_offers;           /* a bit for each that the reader lacks; only those are sent */
    struct ballot ballot;
};

struct race_start {
    int number;
    struct offer offer;
    struct entrants entrants;
    int car;  /* the reader's, or NO_CAR */
    int tick; /* to which the race has come */
};

/* One of the steps in MESSAGE_STEPS. Both ends fill in its first three fields. */
struct step {
    int players, cars;
    const struct command *before; /* each car's in the step before */
    struct command *commands;     /* may be the same array */
    int autopilot_changes;        /* a bit for each car that has passed to or from the autopilot */
    bool last;                    /* in its message */
};

/* A driver's commands for a run of steps. */
struct input {
    int race;      /* its number */
    int64_t clock; /* the sender's, in ticks */
    int first;     /* the world's tick before the first step */
    int count;     /* 0 leaves the car to the autopilot from there on */
    struct command commands[STEPS_BATCH];
};

/* Commands by the tick that they are for. Starts zeroed. */
struct command_queue {
    struct command commands[STEPS_KEPT];
    int ticks_after[STEPS_KEPT];
};

/* When a race of laps is stopped: some time after its winner, or after any car last made progress.
 * Where the score decides, the first to finish has not won. Starts zeroed. */
struct race_end {
    int tick;        /* 0 while there is no winner, and the last progress is recent */
    bool fixed;      /* progress no longer puts it off */
    int progress_at; /* the tick of the last progress, */
    double distance; /* and how far all the cars together had come by then */
};

/* The terms stand for the request's setup and track. Its room is in the greeting. */
void wire_join(struct message *message, struct join_request *join, struct offer *terms);
void wire_proposal(struct message *message, struct offer *offer);
void wire_request(struct message *message, struct member_request *request);
/* Not a message, but what a room keeps between its servers. */
void wire_saved_standings(struct message *message, struct lobby *lobby);
void wire_dated_choices(struct message *message, struct dated_choices *dated);
void wire_input(struct message *message, struct input *input);
void wire_chat_line(struct message *message, struct chat_line *line);
void wire_lobby_update(struct message *message, struct lobby_update *update);
void wire_race_start(struct message *message, struct race_start *start);
/* Without the message's beginning and end. */
void wire_step(struct message *message, struct step *step);
/* `kind` is MESSAGE_HASH or MESSAGE_END. */
void wire_hash(struct message *message, enum message_kind kind, uint64_t *hash);
void wire_clock(struct message *message, int64_t *offset);

void command_queue_set(struct command_queue *queue, int tick, struct command command);
/* Null if there is none for that tick. */
const struct command *command_queue_at(const struct command_queue *queue, int tick);

/* Call after each step. */
void race_end_update(struct race_end *end, const struct world *world);

#endif
