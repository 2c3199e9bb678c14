#include "nav/lattice.h"

#define DIGIT (INT64_C(1) << 27)

/* A sum of products too large for 64 bits, in base DIGIT, with the carries left for later. */
struct wide {
    int64_t high, middle, low;
};

static void wide_add_product(struct wide *sum, int64_t a, int64_t b)
{
    sum->high += (a / DIGIT) * (b / DIGIT);
    sum->middle += (a / DIGIT) * (b % DIGIT) + (a % DIGIT) * (b / DIGIT);
    sum->low += (a % DIGIT) * (b % DIGIT);
}

static bool wide_is_positive(struct wide sum)
{
    const int64_t middle = sum.middle + sum.low / DIGIT;
    const int64_t high = sum.high + middle / DIGIT;
    return high != 0 ? high > 0 : middle % DIGIT * DIGIT + sum.low % DIGIT > 0;
}

static int64_t snap(double metres)
{
    return int_round(real_clamp(metres * LATTICE_PER_METRE, -LATTICE_LIMIT, LATTICE_LIMIT));
}

struct lattice_point lattice_snap(vec2 point)
{
    return (struct lattice_point){snap(point.x), snap(point.y)};
}

vec2 lattice_metres(struct lattice_point point)
{
    return vec((double)point.x / LATTICE_PER_METRE, (double)point.y / LATTICE_PER_METRE);
}

bool lattice_separates(struct lattice_point a, struct lattice_point b, struct lattice_point c,
                       struct lattice_point d)
{
    const int64_t to_c = lattice_turn(a, b, c);
    const int64_t to_d = lattice_turn(a, b, d);
    return (to_c > 0 && to_d < 0) || (to_c < 0 && to_d > 0);
}

static int64_t distance_squared(struct lattice_point a, struct lattice_point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

bool lattice_in_circle(struct lattice_point a, struct lattice_point b, struct lattice_point c,
                       struct lattice_point d)
{
    struct wide determinant = {0};
    wide_add_product(&determinant, distance_squared(a, d), lattice_turn(d, b, c));
    wide_add_product(&determinant, distance_squared(b, d), lattice_turn(d, c, a));
    wide_add_product(&determinant, distance_squared(c, d), lattice_turn(d, a, b));
    return wide_is_positive(determinant);
}
