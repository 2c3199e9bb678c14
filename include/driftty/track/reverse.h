/* Turns a road round, so that it is driven the other way from the same finish line. */
#ifndef DRIFTTY_TRACK_REVERSE_H
#define DRIFTTY_TRACK_REVERSE_H

#include "driftty/track/tiles.h"

#define REVERSE_TITLE_SUFFIX " reversed"

/* The title gains the suffix, or loses it. An arena has no direction, and stays as it is. */
void reverse_source(struct track_source *source);
/* The same for a loop that starts at its finish. */
void reverse_tiles(struct tile *tiles, int count);

#endif
