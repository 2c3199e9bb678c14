/* The gains of the rivals' steering controller. Its error is how far a point projected ahead of the
 * car lies from the line, in metres, and its output is sideways acceleration in m/s2. */
#ifndef DRIFTTY_AI_GAINS_H
#define DRIFTTY_AI_GAINS_H

#include "driftty/track/source.h"

/* For a track that gives none. */
#define GAINS_DEFAULT_KP 20.0
#define GAINS_DEFAULT_KI 0.5
#define GAINS_DEFAULT_KD 3.0

/* The track's own, or the defaults. */
static inline struct gains gains_of(const struct track_source *source)
{
    const struct gains defaults = {GAINS_DEFAULT_KP, GAINS_DEFAULT_KI, GAINS_DEFAULT_KD};
    return source->has_gains ? source->gains : defaults;
}

#endif
