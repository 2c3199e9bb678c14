/* Seeded random numbers (SplitMix64). Tracks are generated from these, so the sequence never
 * changes. Draw once per expression: C leaves the order of two draws open. */
#ifndef DRIFTTY_BASE_RNG_H
#define DRIFTTY_BASE_RNG_H

#include <stdbool.h>
#include <stdint.h>

struct rng {
    uint64_t state;
};

/* Generators with one seed and different salts are unrelated. */
struct rng rng_make(uint64_t seed, uint64_t salt);
uint64_t rng_next(struct rng *rng);
/* From 0 up to, but not including, 1. */
double rng_unit(struct rng *rng);
double rng_between(struct rng *rng, double low, double high);
/* From 0 to count - 1. */
int rng_below(struct rng *rng, int count);
bool rng_chance(struct rng *rng, double probability);
void rng_shuffle(struct rng *rng, int *values, int count);

#endif
