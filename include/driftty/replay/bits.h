/* Whole numbers packed into bits, the small ones into fewest (exponential Golomb codes), and rows
 * of such numbers. */
#ifndef DRIFTTY_REPLAY_BITS_H
#define DRIFTTY_REPLAY_BITS_H

#include <stdint.h>

#include "driftty/base/buffer.h"

/* Numbers stay within plus or minus this, so that sums of them cannot overflow. */
#define BITS_LARGEST (INT64_C(1) << 46)

struct bit_writer {
    struct buffer *out;
    int spare; /* bits in its last byte; starts at 0 */
};

/* Whatever the bytes are, reading gives numbers in range. Once `failed`, they are all 0. */
struct bit_reader {
    const char *bytes;
    size_t size;
    size_t position; /* in bits */
    bool failed;
};

void bits_put(struct bit_writer *writer, int64_t count);
void bits_put_signed(struct bit_writer *writer, int64_t value);
/* As the nearest multiple of `unit`. */
void bits_put_real(struct bit_writer *writer, double value, double unit);
void bits_put_bytes(struct bit_writer *writer, const void *bytes, size_t size);

struct bit_reader bits_read(const struct buffer *buffer);
int64_t bits_get(struct bit_reader *reader);
/* Fails, and gives `low`, when the count is not from `low` to `high`. */
int bits_get_within(struct bit_reader *reader, int low, int high);
int64_t bits_get_signed(struct bit_reader *reader);
double bits_get_real(struct bit_reader *reader, double unit);
/* Replaces the contents of `out`. */
void bits_get_bytes(struct bit_reader *reader, struct buffer *out);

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

/* `ticks` is the time since the last row: at most a second's, and 0 for the first. */
void delta_coder_write(struct delta_coder *coder, struct bit_writer *writer, const int64_t *row,
                       int ticks);
void delta_coder_read(struct delta_coder *coder, struct bit_reader *reader, int ticks);

#endif
