#include "driftty/replay/delta_coder.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"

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
