/* The best lap's ghost for each track and car, kept under the track's digest. */
#ifndef DRIFTTY_STORE_GHOST_FILE_H
#define DRIFTTY_STORE_GHOST_FILE_H

#include "driftty/replay/ghost.h"
#include "driftty/store/storage.h"

struct path ghost_file_path(const struct storage *storage, const struct track *track,
                            enum car_kind car);
/* False when the file's name is not one that the game gave it. */
bool ghost_file_digest(const char *path, uint64_t *digest);

/* Any ghost's file, and the track that it holds. Format 1 holds none, and leaves `source` as it is.
 * `source` may be null. On failure there is nothing to free. */
bool ghost_file_read(const char *path, struct ghost *ghost, struct track_source *source,
                     struct error *error);

/* Where none is stored, it succeeds with no ghost. On failure there is no ghost either. */
bool ghost_file_load(const char *path, struct ghost *ghost, struct error *error);
/* Keeps it unless a better one has been stored meanwhile. A damaged file is set aside; one in a
 * newer format is left alone, and that is a failure. */
bool ghost_file_save(const char *path, const struct ghost *ghost, const struct track *track,
                     struct error *error);
/* Every car's, on the track with that digest. */
void ghost_file_delete(const struct storage *storage, uint64_t digest);

#endif
