/* Checks that the walls leave a way round.
 *
 * A car can lap a ring unless a chain of things, each too near the next for it to pass between,
 * joins the left barrier to the right one. So no route has to be searched for. */
#ifndef DRIFTTY_TRACK_PASSAGE_H
#define DRIFTTY_TRACK_PASSAGE_H

#include "driftty/track/track.h"

/* Whom a wall belongs to: one of these, or a shape of the source by its index. An arena's boundary
 * counts as the left barrier. */
enum { OWNER_LEFT = -2, OWNER_RIGHT = -1 };

/* `owners` has an entry for each wall. Also refuses barriers that cross, and walls so tangled that
 * finding a way among them would take too long. */
bool passage_check(const struct track *track, const int *owners, struct track_faults *faults);

#endif
