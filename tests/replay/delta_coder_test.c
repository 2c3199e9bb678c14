#include "driftty/replay/bits.h"

#include "driftty/base/rng.h"
#include "support/suite.h"

enum { WIDTH = 9, ROWS = 300 };

static int64_t any_number(struct rng *rng)
{
    const int digits = rng_below(rng, 47);
    const int64_t size = (int64_t)(rng_next(rng) % ((UINT64_C(1) << digits) + 1));
    return rng_chance(rng, 0.5) ? size : -size;
}

static void start(struct delta_coder *delta_coder)
{
    delta_coder_init(delta_coder, WIDTH);
    for (int i = 0; i < WIDTH; i += 2)
        delta_coder->moving[i] = true;
}

START_TEST(any_rows_read_back_exactly)
{
    static int64_t rows[ROWS][WIDTH];
    struct rng rng = rng_make(1, 0);
    struct buffer bytes = {0};
    struct bits writer = {.out = &bytes};
    struct delta_coder delta_coder;
    start(&delta_coder);
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < WIDTH; i++)
            rows[row][i] = row && rng_chance(&rng, 0.5) ? rows[row - 1][i] : any_number(&rng);
        delta_coder_next(&delta_coder, &writer, rows[row], row ? 1 + row % 6 : 0);
    }

    struct bits reader = bits_read(&bytes);
    delta_coder_rewind(&delta_coder);
    for (int row = 0; row < ROWS; row++) {
        delta_coder_next(&delta_coder, &reader, NULL, row ? 1 + row % 6 : 0);
        ck_require(memcmp(delta_coder.row, rows[row], sizeof rows[row]) == 0, "row %d differs",
                   row);
    }
    ck_assert(!reader.failed);
    delta_coder_free(&delta_coder);
    buffer_free(&bytes);
}

START_TEST(steady_motion_costs_a_bit_a_row)
{
    struct buffer bytes = {0};
    struct bits writer = {.out = &bytes};
    struct delta_coder delta_coder;
    start(&delta_coder);
    for (int row = 0; row < 800; row++)
        delta_coder_next(&delta_coder, &writer, (int64_t[WIDTH]){1000 + 37 * row, 5, -row},
                         row > 0);
    ck_assert_uint_lt(bytes.size, 800 / 8 + 12);
    delta_coder_free(&delta_coder);
    buffer_free(&bytes);
}

START_TEST(reading_past_the_end_fails_and_gives_zeros)
{
    struct buffer bytes = {0};
    struct buffer text = {0};
    struct bits writer = {.out = &bytes};
    bits_count(&writer, 70);
    bits_put_bytes(&writer, "drift", 5);
    bytes.size--;

    struct bits reader = bits_read(&bytes);
    ck_assert_int_eq(bits_count(&reader, 0), 70);
    bits_bytes(&reader, &text);
    ck_assert(reader.failed && text.size == 0);
    ck_assert_int_eq(bits_count(&reader, 0), 0);
    buffer_free(&bytes);
}

int main(void)
{
    return SUITE_RUN(any_rows_read_back_exactly, steady_motion_costs_a_bit_a_row,
                     reading_past_the_end_fails_and_gives_zeros);
}
