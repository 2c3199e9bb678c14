/* A reel is ten seconds of a replay. Each unpacks alone, which makes seeking cheap.
 *
 * A world is sampled at a reel's two ends, twenty times a second between them, and at every step
 * that has an event, so that a bounce or a lap is shown at its very tick. */
#ifndef DRIFTTY_RACE_REEL_H
#define DRIFTTY_RACE_REEL_H

#include "driftty/race/sample.h"

enum { REEL_TICKS = 10 * TICKS_PER_SECOND, REEL_SAMPLE_TICKS = 6 };

enum reel_strip {
    REEL_COMMANDS,
    REEL_CHECKS, /* a byte of the world's hash for each step, then the whole of the last hash */
    REEL_SAMPLES,
    REEL_STRIPS,
};

/* Starts zeroed. */
struct reel {
    struct buffer strips[REEL_STRIPS];
};

struct reel_writer {
    const struct world *world;
    struct sample_shape shape;
    struct tape commands, samples;
    int64_t *row;
    struct bit_writer strips[REEL_STRIPS];
    int sampled; /* the tick of the last sample */
};

struct reel_reader {
    struct sample_shape shape;
    struct tape commands, samples;
    struct bit_reader strips[REEL_STRIPS];
    int tick;             /* of samples.row, from the reel's start */
    struct events events; /* of the step to that tick; their cars and values are not checked */
};

void reel_free(struct reel *reel);
size_t reel_size(const struct reel *reel);

/* The writer watches that world, and fills one reel after another. */
void reel_writer_init(struct reel_writer *writer, const struct world *world);
void reel_writer_free(struct reel_writer *writer);
/* The reel must be empty, and stay where it is until reel_end. */
void reel_begin(struct reel_writer *writer, struct reel *reel);
/* Call after a step, with what went into it and what came out. */
void reel_add(struct reel_writer *writer, const struct command *commands,
              const struct events *events);
void reel_end(struct reel_writer *writer);

/* Any bytes can be read, for as long as is wanted. */
void reel_reader_init(struct reel_reader *reader, struct sample_shape shape);
void reel_reader_free(struct reel_reader *reader);
/* Goes to the reel's first sample, and before its first commands. */
void reel_open(struct reel_reader *reader, const struct reel *reel);
/* Reads on to the first sample at or after that tick of the reel. */
void reel_wind(struct reel_reader *reader, int tick);
void reel_next_commands(struct reel_reader *reader, struct command commands[WORLD_CARS]);

#endif
