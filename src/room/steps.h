/* What both ends know of a race's steps: their timing, and how commands are packed. */
#ifndef DRIFTTY_ROOM_STEPS_H
#define DRIFTTY_ROOM_STEPS_H

#include "driftty/room/wire.h"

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

/* As its difference from `last`, which it then replaces. */
void command_put(struct bit_writer *bits, struct command *last, struct command command);
void command_get(struct bit_reader *bits, struct command *last);

void input_write(struct buffer *out, const struct input *input);
struct input input_get(struct bit_reader *bits);

void command_queue_set(struct command_queue *queue, int tick, struct command command);
/* Null if there is none for that tick. */
const struct command *command_queue_at(const struct command_queue *queue, int tick);

/* Call after each step. */
void race_end_update(struct race_end *end, const struct world *world);

#endif
