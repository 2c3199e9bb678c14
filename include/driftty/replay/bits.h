/* Whole numbers packed into bits, the small ones into fewest (exponential Golomb codes), and rows
 * of such numbers. */
#ifndef DRIFTTY_REPLAY_BITS_H
#define DRIFTTY_REPLAY_BITS_H

#include <stdint.h>

#include "driftty/base/buffer.h"

/* Numbers stay within plus or minus this, so that sums of them cannot overflow. */
#define BITS_LARGEST (INT64_C(1) << 46)

/* Bits that are being written to `out`, or else read from `bytes`. Whatever the bytes are, reading
 * gives numbers in range. Once `failed`, they are all 0. */
struct bits {
    struct buffer *out;
    int spare; /* bits in its last byte; starts at 0 */

    const char *bytes;
    size_t size;
    size_t position; /* in bits */
    bool failed;
};

struct bits bits_read(const struct buffer *buffer);
/* Fails the reading, unless that holds. Writing never fails. */
void bits_require(struct bits *bits, bool holds);

/* Each writes the value that it is given and returns it, or else returns what it reads. So one
 * function can describe a format in both directions. */
int64_t bits_count(struct bits *bits, int64_t count);
/* Reading fails, and gives `low`, when the count is not from `low` to `high`. */
int bits_within(struct bits *bits, int count, int low, int high);
int64_t bits_signed(struct bits *bits, int64_t value);
/* As the nearest multiple of `unit`. */
double bits_real(struct bits *bits, double value, double unit);
/* Reading replaces the buffer's contents. */
void bits_bytes(struct bits *bits, struct buffer *buffer);
void bits_put_bytes(struct bits *bits, const void *bytes, size_t size);

/* How many of `unit` come nearest to the value, kept within range. */
int64_t bits_units(double value, double unit);

/* Compresses a series of rows of numbers, by storing only how each differs from a prediction. The
 * writer and the reader each keep one, and they stay the same. */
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
/* Writes `row`, or if it is null reads one. Either way that becomes the coder's row. `ticks` is the
 * time since the last row: at most a second's, and 0 for the first. */
void delta_coder_next(struct delta_coder *coder, struct bits *bits, const int64_t *row, int ticks);

#endif
