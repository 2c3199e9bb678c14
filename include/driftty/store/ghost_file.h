/* The best lap's ghost for each track and car, kept in the data folder under a digest of the
 * track's shape. */
#ifndef DRIFTTY_STORE_GHOST_FILE_H
#define DRIFTTY_STORE_GHOST_FILE_H

#include "driftty/base/error.h"
#include "driftty/replay/ghost.h"

/* Where none is stored, it succeeds with no ghost. On failure there is no ghost either. */
bool ghost_file_load(struct ghost *ghost, const struct track *track, enum car_kind car,
                     struct error *error);
/* Keeps it unless a better one has been stored meanwhile. A damaged file is set aside; one in a
 * newer format is left alone, and that is a failure. */
bool ghost_file_save(const struct ghost *ghost, const struct track *track, struct error *error);

#endif
