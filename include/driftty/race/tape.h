/* Rows of numbers through time. Only what was not to be expected of a row is stored. */
#ifndef DRIFTTY_RACE_TAPE_H
#define DRIFTTY_RACE_TAPE_H

#include "driftty/race/bits.h"

/* The writer and the reader each keep one, and they stay the same. */
struct tape {
    int width;
    int64_t *row, *before; /* the latest two */
    bool *moving;          /* expected to go on changing as it has; the rest, to stay put */
    int ticks;             /* between those two rows; 0 until there are two */
};

/* With no number moving. */
void tape_init(struct tape *tape, int width);
void tape_free(struct tape *tape);
/* Forgets the past, so that what follows can be read without it. */
void tape_rewind(struct tape *tape);

/* `ticks` is the time since the last row: at most a second's, and 0 for the first. */
void tape_write(struct tape *tape, struct bit_writer *writer, const int64_t *row, int ticks);
void tape_read(struct tape *tape, struct bit_reader *reader, int ticks);

#endif
