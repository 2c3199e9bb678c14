/* Compresses a series of rows of numbers, by storing only how each differs from a prediction. */
#ifndef DRIFTTY_REPLAY_DELTA_CODER_H
#define DRIFTTY_REPLAY_DELTA_CODER_H

#include "driftty/replay/bits.h"

/* The writer and the reader each keep one, and they stay the same. */
struct delta_coder {
    int width;
    int64_t *row, *before; /* the latest two */
    bool *moving;          /* predicted to change at its last rate; the rest, to stay the same */
    int ticks;             /* between those two rows; 0 until there are two */
};

/* With no number moving. */
void delta_coder_init(struct delta_coder *coder, int width);
void delta_coder_free(struct delta_coder *coder);
/* Forgets the past, so that what follows can be read without it. */
void delta_coder_rewind(struct delta_coder *coder);

/* `ticks` is the time since the last row: at most a second's, and 0 for the first. */
void delta_coder_write(struct delta_coder *coder, struct bit_writer *writer, const int64_t *row,
                       int ticks);
void delta_coder_read(struct delta_coder *coder, struct bit_reader *reader, int ticks);

#endif
