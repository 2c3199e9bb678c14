#include "driftty/race/tape.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"

void tape_init(struct tape *tape, int width)
{
    *tape = (struct tape){
        .width = width,
        .row = MEMORY_NEW(int64_t, width),
        .before = MEMORY_NEW(int64_t, width),
        .moving = MEMORY_NEW(bool, width),
    };
}

void tape_free(struct tape *tape)
{
    free(tape->row);
    free(tape->before);
    free(tape->moving);
}

void tape_rewind(struct tape *tape)
{
    memset(tape->row, 0, (size_t)tape->width * sizeof *tape->row);
    tape->ticks = 0;
}

static int64_t bounded(int64_t value)
{
    if (value < -BITS_LARGEST)
        return -BITS_LARGEST;
    return value > BITS_LARGEST ? BITS_LARGEST : value;
}

/* Moves on to a new row that holds what is expected. */
static void expect(struct tape *tape, int ticks)
{
    for (int i = 0; i < tape->width; i++) {
        const int64_t last = tape->row[i];
        if (tape->moving[i] && tape->ticks && last != tape->before[i])
            tape->row[i] = bounded(last + (last - tape->before[i]) * ticks / tape->ticks);
        tape->before[i] = last;
    }
    tape->ticks = ticks;
}

/* A count of surprises; then for each, how many numbers to skip and by how much it is out. */
void tape_write(struct tape *tape, struct bit_writer *writer, const int64_t *row, int ticks)
{
    expect(tape, ticks);
    int surprises = 0;
    for (int i = 0; i < tape->width; i++)
        surprises += row[i] != tape->row[i];
    bits_put(writer, surprises);

    for (int i = 0, next = 0; i < tape->width; i++) {
        const int64_t surprise = row[i] - tape->row[i];
        if (!surprise)
            continue;
        bits_put(writer, i - next);
        bits_put_signed(writer, surprise > 0 ? surprise : surprise + 1); /* it is never 0 */
        tape->row[i] = row[i];
        next = i + 1;
    }
}

void tape_read(struct tape *tape, struct bit_reader *reader, int ticks)
{
    expect(tape, ticks);
    int next = 0;
    for (int left = bits_get_within(reader, 0, tape->width); left > 0; left--) {
        next += bits_get_within(reader, 0, tape->width - 1 - next);
        const int64_t code = bits_get_signed(reader);
        if (reader->failed)
            return;
        tape->row[next] = bounded(tape->row[next] + (code > 0 ? code : code - 1));
        next++;
    }
}
