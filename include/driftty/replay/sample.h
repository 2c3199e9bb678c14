/* Samples a world: all that is drawn or heard of it, as a row of whole numbers. */
#ifndef DRIFTTY_REPLAY_SAMPLE_H
#define DRIFTTY_REPLAY_SAMPLE_H

#include "driftty/game/world.h"
#include "driftty/replay/delta_coder.h"

/* How many there are of each thing in a race's rows. */
struct sample_shape {
    int cars, boosts, laps, movers, shots, boxes, puddles, players, spawns;
};

struct sample_shape sample_shape(const struct rules *rules, const struct track_source *source);
/* Sets up a delta coder for such rows. */
void sample_delta_coder_init(struct delta_coder *coder, const struct sample_shape *shape);

void sample_take(const struct sample_shape *shape, const struct world *world, int64_t *row);
/* Sets the world to `fraction` of the way from one row to the next; at 1 it is the next. What
 * cannot be interpolated keeps its first value. Each number is clamped to its valid range. */
void sample_apply(const struct sample_shape *shape, const int64_t *from, const int64_t *to,
                  double fraction, struct world *world);

#endif
