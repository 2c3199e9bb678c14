/* A replay as a file, which holds its track too. */
#ifndef DRIFTTY_STORE_REPLAY_FILE_H
#define DRIFTTY_STORE_REPLAY_FILE_H

#include "driftty/replay/replay.h"

/* All or nothing. The folder must exist. */
bool replay_file_save(const struct replay *replay, const char *path, struct error *error);
/* Whether the file says that it is a replay, whatever state it is in. */
bool replay_file_is_one(const char *path);
/* On failure there is nothing to free, and the error names the file. */
bool replay_file_load(struct replay *replay, const char *path, struct error *error);

#endif
