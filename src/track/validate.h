/* Holds a source to the limits and ranges of source.h, so that the builders can rely on them. */
#ifndef DRIFTTY_TRACK_VALIDATE_H
#define DRIFTTY_TRACK_VALIDATE_H

#include "driftty/track/fault.h"
#include "driftty/track/source.h"

bool validate_source(const struct track_source *source, struct track_faults *faults);
/* For a builder, once it knows how long the lap is. */
bool validate_lap(const struct track_source *source, double length, struct track_faults *faults);

#endif
