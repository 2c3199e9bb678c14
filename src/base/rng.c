#include "driftty/base/rng.h"

#define GOLDEN_GAMMA UINT64_C(0x9e3779b97f4a7c15)

static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

struct rng rng_make(uint64_t seed, uint64_t salt)
{
    return (struct rng){scramble(scramble(seed) + salt)};
}

uint64_t rng_next(struct rng *rng)
{
    rng->state += GOLDEN_GAMMA;
    return scramble(rng->state);
}

double rng_unit(struct rng *rng)
{
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

double rng_between(struct rng *rng, double low, double high)
{
    return low + (high - low) * rng_unit(rng);
}

int rng_below(struct rng *rng, int count)
{
    return (int)(((rng_next(rng) >> 32) * (uint64_t)count) >> 32);
}

bool rng_chance(struct rng *rng, double probability)
{
    return rng_unit(rng) < probability;
}

void rng_shuffle(struct rng *rng, int *values, int count)
{
    for (int i = count - 1; i > 0; i--) {
        const int other = rng_below(rng, i + 1);
        const int kept = values[i];
        values[i] = values[other];
        values[other] = kept;
    }
}
