#include "driftty/replay/bits.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"

/* Enough for the sum of a few of the largest numbers, and a sign. */
enum { LONGEST_CODE = 52 };

static void put_bit(struct bit_writer *writer, bool bit)
{
    if (!writer->spare) {
        buffer_add_char(writer->out, 0);
        writer->spare = 8;
    }
    writer->spare--;
    unsigned char *last = (unsigned char *)&writer->out->data[writer->out->size - 1];
    *last |= (unsigned char)(bit << writer->spare);
}

/* count + 1 in binary, after a zero for each of its digits but the first. */
void bits_put(struct bit_writer *writer, int64_t count)
{
    const uint64_t code = (uint64_t)count + 1;
    int top = 0;
    for (; code >> top > 1; top++)
        put_bit(writer, false);
    for (; top >= 0; top--)
        put_bit(writer, (code >> top) & 1);
}

void bits_put_signed(struct bit_writer *writer, int64_t value)
{
    bits_put(writer, value > 0 ? 2 * value - 1 : -2 * value);
}

int64_t bits_units(double value, double unit)
{
    return (int64_t)floor(real_clamp(value / unit + 0.5, -BITS_LARGEST, BITS_LARGEST));
}

void bits_put_real(struct bit_writer *writer, double value, double unit)
{
    bits_put_signed(writer, bits_units(value, unit));
}

void bits_put_bytes(struct bit_writer *writer, const void *bytes, size_t size)
{
    bits_put(writer, (int64_t)size);
    if (size)
        buffer_add(writer->out, bytes, size);
    writer->spare = 0;
}

struct bit_reader bits_read(const struct buffer *buffer)
{
    return (struct bit_reader){.bytes = buffer->data, .size = buffer->size};
}

static bool get_bit(struct bit_reader *reader)
{
    if (reader->position / 8 >= reader->size) {
        reader->failed = true;
        return false;
    }
    const size_t at = reader->position++;
    return ((unsigned char)reader->bytes[at / 8] >> (7 - at % 8)) & 1;
}

int64_t bits_get(struct bit_reader *reader)
{
    int digits = 0;
    while (!reader->failed && !get_bit(reader))
        reader->failed |= ++digits > LONGEST_CODE;
    int64_t code = 1;
    for (; digits > 0; digits--)
        code = 2 * code + get_bit(reader);
    return reader->failed ? 0 : code - 1;
}

int bits_get_within(struct bit_reader *reader, int low, int high)
{
    const int64_t count = bits_get(reader);
    reader->failed |= count < low || count > high;
    return reader->failed ? low : (int)count;
}

int64_t bits_get_signed(struct bit_reader *reader)
{
    const int64_t count = bits_get(reader);
    return count % 2 ? (count + 1) / 2 : -(count / 2);
}

double bits_get_real(struct bit_reader *reader, double unit)
{
    return (double)bits_get_signed(reader) * unit;
}

void bits_get_bytes(struct bit_reader *reader, struct buffer *out)
{
    const uint64_t size = (uint64_t)bits_get(reader);
    const size_t start = (reader->position + 7) / 8;
    buffer_clear(out);
    reader->failed |= size > reader->size - start;
    if (reader->failed)
        return;
    buffer_add(out, reader->bytes + start, (size_t)size);
    reader->position = (start + (size_t)size) * 8;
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

/* A count of mispredicted numbers; then for each, how many to skip, and its residual. */
void delta_coder_write(struct delta_coder *coder, struct bit_writer *writer, const int64_t *row,
                       int ticks)
{
    predict(coder, ticks);
    int misses = 0;
    for (int i = 0; i < coder->width; i++)
        misses += row[i] != coder->row[i];
    bits_put(writer, misses);

    for (int i = 0, next = 0; i < coder->width; i++) {
        const int64_t residual = row[i] - coder->row[i];
        if (!residual)
            continue;
        bits_put(writer, i - next);
        bits_put_signed(writer, residual > 0 ? residual : residual + 1); /* it is never 0 */
        coder->row[i] = row[i];
        next = i + 1;
    }
}

void delta_coder_read(struct delta_coder *coder, struct bit_reader *reader, int ticks)
{
    predict(coder, ticks);
    int next = 0;
    for (int left = bits_get_within(reader, 0, coder->width); left > 0; left--) {
        next += bits_get_within(reader, 0, coder->width - 1 - next);
        const int64_t code = bits_get_signed(reader);
        if (reader->failed)
            return;
        coder->row[next] = clamped(coder->row[next] + (code > 0 ? code : code - 1));
        next++;
    }
}
