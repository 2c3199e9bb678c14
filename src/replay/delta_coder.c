#include "driftty/replay/delta_coder.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"

void delta_coder_init(struct delta_coder *delta_coder, int width)
{
    *delta_coder = (struct delta_coder){
        .width = width,
        .row = MEMORY_NEW(int64_t, width),
        .before = MEMORY_NEW(int64_t, width),
        .moving = MEMORY_NEW(bool, width),
    };
}

void delta_coder_free(struct delta_coder *delta_coder)
{
    free(delta_coder->row);
    free(delta_coder->before);
    free(delta_coder->moving);
}

void delta_coder_rewind(struct delta_coder *delta_coder)
{
    memset(delta_coder->row, 0, (size_t)delta_coder->width * sizeof *delta_coder->row);
    delta_coder->ticks = 0;
}

static int64_t bounded(int64_t value)
{
    if (value < -BITS_LARGEST)
        return -BITS_LARGEST;
    return value > BITS_LARGEST ? BITS_LARGEST : value;
}

/* Moves on to a new row that holds what is expected. */
static void expect(struct delta_coder *delta_coder, int ticks)
{
    for (int i = 0; i < delta_coder->width; i++) {
        const int64_t last = delta_coder->row[i];
        if (delta_coder->moving[i] && delta_coder->ticks && last != delta_coder->before[i])
            delta_coder->row[i] =
                bounded(last + (last - delta_coder->before[i]) * ticks / delta_coder->ticks);
        delta_coder->before[i] = last;
    }
    delta_coder->ticks = ticks;
}

/* A count of surprises; then for each, how many numbers to skip and by how much it is out. */
void delta_coder_write(struct delta_coder *delta_coder, struct bit_writer *writer,
                       const int64_t *row, int ticks)
{
    expect(delta_coder, ticks);
    int surprises = 0;
    for (int i = 0; i < delta_coder->width; i++)
        surprises += row[i] != delta_coder->row[i];
    bits_put(writer, surprises);

    for (int i = 0, next = 0; i < delta_coder->width; i++) {
        const int64_t surprise = row[i] - delta_coder->row[i];
        if (!surprise)
            continue;
        bits_put(writer, i - next);
        bits_put_signed(writer, surprise > 0 ? surprise : surprise + 1); /* it is never 0 */
        delta_coder->row[i] = row[i];
        next = i + 1;
    }
}

void delta_coder_read(struct delta_coder *delta_coder, struct bit_reader *reader, int ticks)
{
    expect(delta_coder, ticks);
    int next = 0;
    for (int left = bits_get_within(reader, 0, delta_coder->width); left > 0; left--) {
        next += bits_get_within(reader, 0, delta_coder->width - 1 - next);
        const int64_t code = bits_get_signed(reader);
        if (reader->failed)
            return;
        delta_coder->row[next] = bounded(delta_coder->row[next] + (code > 0 ? code : code - 1));
        next++;
    }
}
