/* Where a road crosses itself, a thing is on one level, and ignores what is on the other. */
#ifndef DRIFTTY_BASE_LEVEL_H
#define DRIFTTY_BASE_LEVEL_H

#include <stdbool.h>
#include <stdint.h>

/* A bit for each place where one thing passes over another. Zeroed, it meets everything. */
struct level {
    uint64_t over, under;
};

static inline bool levels_meet(struct level a, struct level b)
{
    return !(a.over & b.under) && !(a.under & b.over);
}

#endif
