/* Where one player's files are kept. Players may have some of these in common. */
#ifndef DRIFTTY_STORE_STORAGE_H
#define DRIFTTY_STORE_STORAGE_H

#include <stddef.h>

#include "driftty/os/paths.h"

enum { STORAGE_MAX_TRACKS = 5000 };

struct storage {
    struct path records, ghosts, replays; /* folders */
    struct path career;
    int max_tracks;   /* with records; see records_add */
    size_t max_bytes; /* of the records and ghosts together, likewise; 0 for no limit */
};

/* All of them in the user's data folder. Nothing is touched yet. */
static inline struct storage storage_default(void)
{
    return (struct storage){paths_user(PATH_DATA, "records"),
                            paths_user(PATH_DATA, "ghosts"),
                            paths_user(PATH_DATA, "replays"),
                            paths_user(PATH_DATA, "progress.career"),
                            STORAGE_MAX_TRACKS,
                            0};
}

#endif
