#include "ai/cyclic_solver.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"

/* Rows go 0, n - 1, 1, n - 2 and so on. That folds the cycle flat, so that its matrix is a band
 * with nothing in the corners. */
enum { BAND = 2 * (CYCLIC_SOLVER_TIED - 1) };

struct cyclic_solver_row {
    double upper[BAND + 1]; /* from the diagonal to the right */
    double value;
};

static int row_of(const struct cyclic_solver *solver, int unknown)
{
    const int i = unknown < solver->count ? unknown : unknown - solver->count;
    return 2 * i < solver->count ? 2 * i : 2 * (solver->count - i) - 1;
}

/* The extra rows stay zero, so that the loops need no check for the end. */
struct cyclic_solver cyclic_solver_new(int count)
{
    return (struct cyclic_solver){MEMORY_NEW(struct cyclic_solver_row, count + BAND), count};
}

void cyclic_solver_free(struct cyclic_solver *solver)
{
    free(solver->rows);
    *solver = (struct cyclic_solver){0};
}

void cyclic_solver_add(struct cyclic_solver *solver, int first,
                       const double weights[CYCLIC_SOLVER_TIED], double pull, double stiffness)
{
    int rows[CYCLIC_SOLVER_TIED];
    for (int a = 0; a < CYCLIC_SOLVER_TIED; a++) {
        rows[a] = row_of(solver, first + a);
        solver->rows[rows[a]].value -= pull * weights[a];
        for (int b = 0; b <= a; b++)
            solver->rows[int_min(rows[a], rows[b])].upper[abs(rows[a] - rows[b])] +=
                stiffness * weights[a] * weights[b];
    }
}

void cyclic_solver_add_one(struct cyclic_solver *solver, int unknown, double pull, double stiffness)
{
    struct cyclic_solver_row *row = &solver->rows[row_of(solver, unknown)];
    row->value -= pull;
    row->upper[0] += stiffness;
}

/* Takes the row out of those below it, and scales it to a diagonal of 1. */
static void eliminate(struct cyclic_solver_row *row)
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

void cyclic_solver_solve(struct cyclic_solver *solver, double *values)
{
    struct cyclic_solver_row *rows = solver->rows;
    for (int i = 0; i < solver->count; i++)
        eliminate(&rows[i]);
    for (int i = solver->count - 1; i >= 0; i--)
        for (int below = 1; below <= BAND; below++)
            rows[i].value -= rows[i].upper[below] * rows[i + below].value;
    for (int i = 0; i < solver->count; i++)
        values[i] = rows[row_of(solver, i)].value;
    memset(rows, 0, (size_t)solver->count * sizeof *rows);
}
