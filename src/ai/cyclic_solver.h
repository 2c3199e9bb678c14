/* Least squares for unknowns that form a cycle, where each is tied only to the next two. */
#ifndef DRIFTTY_AI_CYCLIC_SOLVER_H
#define DRIFTTY_AI_CYCLIC_SOLVER_H

enum { CYCLIC_SOLVER_TIED = 3 };

struct cyclic_solver {
    struct cyclic_solver_row *rows;
    int count;
};

/* At least five unknowns, with no terms yet. */
struct cyclic_solver cyclic_solver_new(int count);
void cyclic_solver_free(struct cyclic_solver *solver);

/* Adds pull * s + stiffness * s^2 / 2 to the sum, where s is the weighted sum of the unknown
 * `first` and the two after it. */
void cyclic_solver_add(struct cyclic_solver *solver, int first,
                       const double weights[CYCLIC_SOLVER_TIED], double pull, double stiffness);
/* The same, where s is one unknown. Each needs such a term, with some stiffness. */
void cyclic_solver_add_one(struct cyclic_solver *solver, int unknown, double pull,
                           double stiffness);
/* Finds the values that minimise the sum, in linear time, and forgets the terms. */
void cyclic_solver_solve(struct cyclic_solver *solver, double *values);

#endif
