#include "driftty/replay/bits.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"

/* Enough for the sum of a few of the largest numbers, and a sign. */
enum { LONGEST_CODE = 52 };

static void put_bit(struct bits *bits, bool bit)
{
    if (!bits->spare) {
        buffer_add_char(bits->out, 0);
        bits->spare = 8;
    }
    bits->spare--;
    unsigned char *last = (unsigned char *)&bits->out->data[bits->out->size - 1];
    *last |= (unsigned char)(bit << bits->spare);
}

/* count + 1 in binary, after a zero for each of its digits but the first. */
static void put_count(struct bits *bits, int64_t count)
{
    const uint64_t code = (uint64_t)count + 1;
    int top = 0;
    for (; code >> top > 1; top++)
        put_bit(bits, false);
    for (; top >= 0; top--)
        put_bit(bits, (code >> top) & 1);
}

int64_t bits_units(double value, double unit)
{
    return (int64_t)floor(real_clamp(value / unit + 0.5, -BITS_LARGEST, BITS_LARGEST));
}

void bits_put_bytes(struct bits *bits, const void *bytes, size_t size)
{
    put_count(bits, (int64_t)size);
    if (size)
        buffer_add(bits->out, bytes, size);
    bits->spare = 0;
}

struct bits bits_read(const struct buffer *buffer)
{
    return (struct bits){.bytes = buffer->data, .size = buffer->size};
}

void bits_require(struct bits *bits, bool holds)
{
    bits->failed |= !holds && !bits->out;
}

static bool get_bit(struct bits *bits)
{
    if (bits->position / 8 >= bits->size) {
        bits->failed = true;
        return false;
    }
    const size_t at = bits->position++;
    return ((unsigned char)bits->bytes[at / 8] >> (7 - at % 8)) & 1;
}

static int64_t get_count(struct bits *bits)
{
    int digits = 0;
    while (!bits->failed && !get_bit(bits))
        bits->failed |= ++digits > LONGEST_CODE;
    int64_t code = 1;
    for (; digits > 0; digits--)
        code = 2 * code + get_bit(bits);
    return bits->failed ? 0 : code - 1;
}

int64_t bits_count(struct bits *bits, int64_t count)
{
    if (!bits->out)
        return get_count(bits);
    put_count(bits, count);
    return count;
}

int bits_within(struct bits *bits, int count, int low, int high)
{
    const int64_t coded = bits_count(bits, count);
    bits_require(bits, coded >= low && coded <= high);
    return bits->failed ? low : (int)coded;
}

int64_t bits_signed(struct bits *bits, int64_t value)
{
    const int64_t count = bits_count(bits, value > 0 ? 2 * value - 1 : -2 * value);
    return count % 2 ? (count + 1) / 2 : -(count / 2);
}

double bits_real(struct bits *bits, double value, double unit)
{
    const int64_t units = bits_signed(bits, bits_units(value, unit));
    return bits->out ? value : (double)units * unit;
}

void bits_bytes(struct bits *bits, struct buffer *buffer)
{
    if (bits->out) {
        bits_put_bytes(bits, buffer->data, buffer->size);
        return;
    }
    const uint64_t size = (uint64_t)get_count(bits);
    const size_t start = (bits->position + 7) / 8;
    buffer_clear(buffer);
    bits->failed |= size > bits->size - start;
    if (bits->failed)
        return;
    buffer_add(buffer, bits->bytes + start, (size_t)size);
    bits->position = (start + (size_t)size) * 8;
}

void delta_coder_init(struct delta_coder *coder, int width)
{
    *coder = (struct delta_coder){
        .width = width,
        .row = MEMORY_NEW(int64_t, width),
        .before = MEMORY_NEW(int64_t, width),
        .moving = MEMORY_NEW(bool, width),
    };
}

void delta_coder_free(struct delta_coder *coder)
{
    free(coder->row);
    free(coder->before);
    free(coder->moving);
}

void delta_coder_rewind(struct delta_coder *coder)
{
    memset(coder->row, 0, (size_t)coder->width * sizeof *coder->row);
    coder->ticks = 0;
}

static int64_t clamped(int64_t value)
{
    if (value < -BITS_LARGEST)
        return -BITS_LARGEST;
    return value > BITS_LARGEST ? BITS_LARGEST : value;
}

/* Moves on to a new row that holds the prediction. */
static void predict(struct delta_coder *coder, int ticks)
{
    for (int i = 0; i < coder->width; i++) {
        const int64_t last = coder->row[i];
        if (coder->moving[i] && coder->ticks && last != coder->before[i])
            coder->row[i] = clamped(last + (last - coder->before[i]) * ticks / coder->ticks);
        coder->before[i] = last;
    }
    coder->ticks = ticks;
}

/* A count of mispredicted numbers; then for each, how many to skip, and its residual. A residual is
 * never 0, so the negative ones move up by one. */
void delta_coder_next(struct delta_coder *coder, struct bits *bits, const int64_t *row, int ticks)
{
    predict(coder, ticks);
    int misses = 0;
    for (int i = 0; row && i < coder->width; i++)
        misses += row[i] != coder->row[i];
    misses = bits_within(bits, misses, 0, coder->width);
    for (int i = 0; misses > 0; i++, misses--) {
        int skipped = 0;
        while (row && row[i + skipped] == coder->row[i + skipped])
            skipped++;
        i += bits_within(bits, skipped, 0, coder->width - 1 - i);
        const int64_t residual = row ? row[i] - coder->row[i] : 0;
        const int64_t code = bits_signed(bits, residual + (residual < 0));
        if (bits->failed)
            return;
        coder->row[i] = clamped(coder->row[i] + code - (code <= 0));
    }
}
