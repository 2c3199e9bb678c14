/* Least squares for unknowns that form a ring, where each is tied only to the next two. */
#ifndef DRIFTTY_AI_RING_H
#define DRIFTTY_AI_RING_H

enum { RING_TIED = 3 };

struct ring {
    struct ring_row *rows;
    int count;
};

/* At least five unknowns, with no terms yet. */
struct ring ring_new(int count);
void ring_free(struct ring *ring);

/* Adds pull * s + stiffness * s^2 / 2 to the sum, where s is the weighted sum of the unknown
 * `first` and the two after it. */
void ring_add(struct ring *ring, int first, const double weights[RING_TIED], double pull,
              double stiffness);
/* The same, where s is one unknown. Each needs such a term, with some stiffness. */
void ring_add_one(struct ring *ring, int unknown, double pull, double stiffness);
/* Finds the values that make the sum least, in linear time, and forgets the terms. */
void ring_solve(struct ring *ring, double *values);

#endif
