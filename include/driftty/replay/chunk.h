/* Writes and reads chunks, each ten seconds of a replay. Each decodes alone, which makes seeking
 * cheap.
 *
 * A world is sampled at a chunk's two ends, twenty times a second between them, and at every step
 * that has an event, so that a bounce or a lap is shown at its very tick. */
#ifndef DRIFTTY_REPLAY_CHUNK_H
#define DRIFTTY_REPLAY_CHUNK_H

#include "driftty/game/world.h"
#include "driftty/replay/bits.h"

enum { CHUNK_TICKS = 10 * TICKS_PER_SECOND, CHUNK_SAMPLE_TICKS = 6 };

enum chunk_stream {
    CHUNK_COMMANDS,
    CHUNK_CHECKS, /* a byte of the world's hash for each step, then the whole of the last hash */
    CHUNK_SAMPLES,
    CHUNK_STREAMS,
};

/* Starts zeroed. */
struct chunk {
    struct buffer streams[CHUNK_STREAMS];
};

enum sample_group {
    SAMPLE_ONE,
    SAMPLE_CARS,
    SAMPLE_BOOSTS,
    SAMPLE_LAPS,
    SAMPLE_MOVERS,
    SAMPLE_SHOTS,
    SAMPLE_BOXES,
    SAMPLE_PUDDLES,
    SAMPLE_PLAYERS,
    SAMPLE_SPAWNS,
    SAMPLE_SHOT_GATES,
    SAMPLE_PUDDLE_GATES,
    SAMPLE_GROUPS,
};

/* A sample is all that is drawn or heard of a world, as a row of whole numbers; sample.c lists
 * them. This is how many there are of each thing in a race's rows. */
struct sample_shape {
    int cars, laps;
    int widths[SAMPLE_GROUPS];
};

struct sample_shape sample_shape(const struct rules *rules, const struct track_source *source);
/* Sets up a delta coder for such rows. */
void sample_delta_coder_init(struct delta_coder *coder, const struct sample_shape *shape);

void sample_take(const struct sample_shape *shape, const struct world *world, int64_t *row);
/* Sets the world to `fraction` of the way from one row to the next; at 1 it is the next. What
 * cannot be interpolated keeps its first value. Each number is clamped to its valid range. */
void sample_apply(const struct sample_shape *shape, const int64_t *from, const int64_t *to,
                  double fraction, struct world *world);

/* Writes or reads one chunk after another. Any bytes can be read, for as long as is wanted. */
struct chunk_coder {
    struct sample_shape shape;
    struct delta_coder commands, samples;
    struct bits streams[CHUNK_STREAMS];
    int64_t *row; /* the sample that is being written */
    int tick; /* of samples.row: the world's when writing, and from the chunk's start when reading
               */
    struct events events; /* of the step to that tick; their cars and values are not checked */
};

void chunk_free(struct chunk *chunk);
size_t chunk_size(const struct chunk *chunk);

void chunk_coder_init(struct chunk_coder *coder, const struct rules *rules,
                      const struct track_source *source);
void chunk_coder_free(struct chunk_coder *coder);

/* The chunk must be empty, and stay where it is until chunk_end. */
void chunk_begin(struct chunk_coder *writer, const struct world *world, struct chunk *chunk);
/* Call after a step, with what went into it and what came out. */
void chunk_add(struct chunk_coder *writer, const struct world *world,
               const struct command *commands, const struct events *events);
void chunk_end(struct chunk_coder *writer, const struct world *world);

/* Goes to the chunk's first sample, and before its first commands. */
void chunk_open(struct chunk_coder *reader, const struct chunk *chunk);
/* Reads on to the first sample at or after that tick of the chunk. */
void chunk_seek(struct chunk_coder *reader, int tick);
void chunk_next_commands(struct chunk_coder *reader, struct command commands[WORLD_CARS]);

#endif
