/* Checks the invariants of a built road, and makes track sources to check. */
#ifndef DRIFTTY_TESTS_TRACK_CHECK_H
#define DRIFTTY_TESTS_TRACK_CHECK_H

#include "driftty/base/rng.h"
#include "driftty/track/track.h"

/* The first invariant of track.h that the road breaks, or null. */
const char *track_check_road(const struct track *track);

/* A loop of nodes round the origin in either direction, with sharp corners and changing widths.
 * It may well run into itself. */
struct track_source track_check_random_circuit(struct rng *rng);
/* Nodes spaced evenly on a circle, clockwise from its east. */
struct track_source track_check_ring(int nodes, double radius);

/* These fail the test unless the text builds, or is refused with a message that holds `part`.
 * The text is called t.track. */
void track_check_load(struct track *track, const char *text);
void track_check_refused(const char *text, const char *part);

#endif
