/* Writes the golden files: results that every compiler and processor must agree on. It needs only
 * the pure folders. */
#ifndef DRIFTTY_TESTS_GOLDEN_H
#define DRIFTTY_TESTS_GOLDEN_H

#include "driftty/base/buffer.h"

/* The tracks of some seeds: tests/fixtures/seeds.txt. */
void golden_seeds(struct buffer *out);
/* The ends of some races: tests/fixtures/races.txt. */
void golden_races(struct buffer *out);

#endif
