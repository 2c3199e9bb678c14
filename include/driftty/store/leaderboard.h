/* An arcade's leaderboards. Each is a folder with every visitor's best lap as a ghost, and a small
 * file that ranks those ghosts. That file is made again from them if it is damaged. */
#ifndef DRIFTTY_STORE_LEADERBOARD_H
#define DRIFTTY_STORE_LEADERBOARD_H

#include <stdint.h>

#include "driftty/game/car_model.h"
#include "driftty/os/file.h"

enum { LEADERBOARD_MAX_DAILIES = 365 }; /* the oldest goes when another is started */

struct leaderboard_line {
    uint64_t visitor;
    uint64_t beaten_by; /* the last to pass this line since its visitor was told; or 0 */
    int milliseconds;
    enum car_kind car;
};

struct leaderboard {
    struct leaderboard_line *lines; /* the quickest first; of equals, the earlier */
    int count;
};

static inline double leaderboard_seconds(const struct leaderboard_line *line)
{
    return line->milliseconds / 1000.0;
}

/* Their names, sorted bytewise. */
struct file_list leaderboards_list(void);
struct path leaderboard_ghost_path(const char *name, uint64_t visitor);

/* A missing one is empty, and so is one that fails. Free `lines`. */
bool leaderboard_load(struct leaderboard *leaderboard, const char *name, struct error *error);
/* The same for any file, with no repair. */
bool leaderboard_read(struct leaderboard *leaderboard, const char *path, struct error *error);
/* That line's `beaten_by`, or 0. To be quick it checks nothing, so this may be nobody's id. */
uint64_t leaderboard_beaten_by(const char *name, uint64_t visitor);
/* The index of that visitor's line, or -1. */
int leaderboard_find(const struct leaderboard *leaderboard, uint64_t visitor);

/* Makes the visitor's line agree with their ghost, and clears its `beaten_by`. They have no line
 * without a ghost, or while they are banned. */
bool leaderboard_update(const char *name, uint64_t visitor, struct error *error);
/* The same for every leaderboard. With `remove`, their ghosts are deleted first. */
bool leaderboards_update(uint64_t visitor, bool remove, struct error *error);

#endif
