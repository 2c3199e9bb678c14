/* Makes a replay of a race while it is run. */
#ifndef DRIFTTY_REPLAY_RECORDING_H
#define DRIFTTY_REPLAY_RECORDING_H

#include "driftty/replay/replay.h"

struct recording;

/* Begins before the race's first step. The race must last until recording_finish. */
struct recording *recording_new(const struct race *race);
void recording_free(struct recording *recording);
/* Call after every race_step. Does nothing once the recording is finished or full. */
void recording_add(struct recording *recording);
/* Ends the recording where the race stands, if it has not ended. It goes on owning the replay. */
const struct replay *recording_finish(struct recording *recording);

#endif
