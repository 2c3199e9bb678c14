/* Shows a replay: the world at any tick, made from the samples alone. Such a world is fit to be
 * drawn and heard whatever the replay holds, but not to be stepped. */
#ifndef DRIFTTY_REPLAY_PLAYBACK_H
#define DRIFTTY_REPLAY_PLAYBACK_H

#include "driftty/replay/replay.h"

struct playback;

/* At tick 0. Null when the track cannot be built. The replay must outlive it. */
struct playback *playback_new(const struct replay *replay, struct error *error);
void playback_free(struct playback *playback);

/* Goes to that tick, kept within the replay. The next tick is the cheapest, and none is slow. */
void playback_seek(struct playback *playback, int tick);
/* Both stay at one address and change with each seek. The events are of the step to that tick. */
const struct world *playback_world(const struct playback *playback);
const struct events *playback_events(const struct playback *playback);

#endif
