#include "driftty/ai/ring.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"

/* Rows go 0, n - 1, 1, n - 2 and so on. That folds the ring flat, so that its matrix is a band with
 * nothing in the corners. */
enum { BAND = 2 * (RING_TIED - 1) };

struct ring_row {
    double upper[BAND + 1]; /* from the diagonal to the right */
    double value;
};

static int row_of(const struct ring *ring, int unknown)
{
    const int i = unknown < ring->count ? unknown : unknown - ring->count;
    return 2 * i < ring->count ? 2 * i : 2 * (ring->count - i) - 1;
}

/* The spare rows stay zero, and spare the loops from minding the end. */
struct ring ring_new(int count)
{
    return (struct ring){MEMORY_NEW(struct ring_row, count + BAND), count};
}

void ring_free(struct ring *ring)
{
    free(ring->rows);
    *ring = (struct ring){0};
}

void ring_add(struct ring *ring, int first, const double weights[RING_TIED], double pull,
              double stiffness)
{
    int rows[RING_TIED];
    for (int a = 0; a < RING_TIED; a++) {
        rows[a] = row_of(ring, first + a);
        ring->rows[rows[a]].value -= pull * weights[a];
        for (int b = 0; b <= a; b++)
            ring->rows[int_min(rows[a], rows[b])].upper[abs(rows[a] - rows[b])] +=
                stiffness * weights[a] * weights[b];
    }
}

void ring_add_one(struct ring *ring, int unknown, double pull, double stiffness)
{
    struct ring_row *row = &ring->rows[row_of(ring, unknown)];
    row->value -= pull;
    row->upper[0] += stiffness;
}

/* Takes the row out of those below it, and scales it to a diagonal of 1. */
static void eliminate(struct ring_row *row)
{
    const double inverse = 1 / row->upper[0];
    for (int below = 1; below <= BAND; below++) {
        const double factor = row->upper[below] * inverse;
        for (int column = below; column <= BAND; column++)
            row[below].upper[column - below] -= factor * row->upper[column];
        row[below].value -= factor * row->value;
        row->upper[below] = factor;
    }
    row->value *= inverse;
}

void ring_solve(struct ring *ring, double *values)
{
    struct ring_row *rows = ring->rows;
    for (int i = 0; i < ring->count; i++)
        eliminate(&rows[i]);
    for (int i = ring->count - 1; i >= 0; i--)
        for (int below = 1; below <= BAND; below++)
            rows[i].value -= rows[i].upper[below] * rows[i + below].value;
    for (int i = 0; i < ring->count; i++)
        values[i] = rows[row_of(ring, i)].value;
    memset(rows, 0, (size_t)ring->count * sizeof *rows);
}
