/* Generates the circuit layout: a main straight, sweepers, esses and a hairpin, in a landscape. */
#ifndef DRIFTTY_TRACK_CIRCUIT_GENERATOR_H
#define DRIFTTY_TRACK_CIRCUIT_GENERATOR_H

#include <stdint.h>

#include "driftty/track/source.h"

/* It has no title. The caller frees it. */
struct track_source circuit_generate(uint64_t seed);

#endif
