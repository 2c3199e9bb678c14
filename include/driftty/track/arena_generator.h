/* Generates an arena: wide lanes between islands, the same when turned half round. The arena that
 * a seed gives never changes. */
#ifndef DRIFTTY_TRACK_ARENA_GENERATOR_H
#define DRIFTTY_TRACK_ARENA_GENERATOR_H

#include <stdint.h>

#include "driftty/track/source.h"

/* It always builds. The caller frees it. */
struct track_source arena_generate(uint64_t seed);

#endif
