/* Somebody's best lap, from their ghost or replay, as a time trial to be raced against it. */
#ifndef DRIFTTY_SESSION_CHALLENGE_H
#define DRIFTTY_SESSION_CHALLENGE_H

#include "driftty/replay/ghost.h"
#include "driftty/session/race_setup.h"

/* Loads the lap, makes the setup a time trial against it in its car, and builds its track. A ghost
 * in format 1 holds no track, so that is looked for in the catalogue. If `track` is built already,
 * the lap must be one of it. The ghost must outlive the setup, and the caller frees it and the
 * track whatever comes of this. */
bool challenge_load(const char *path, struct ghost *ghost, struct race_setup *setup,
                    struct track *track, struct error *error);

#endif
