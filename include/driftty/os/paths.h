/* Where the program's files live, by the XDG rules, and whether the player sits at this machine. */
#ifndef DRIFTTY_OS_PATHS_H
#define DRIFTTY_OS_PATHS_H

#include "driftty/base/error.h"

enum { PATH_SIZE = 4096 };

enum path_base { PATH_CONFIG, PATH_DATA, PATH_STATE };

/* Empty when there is no such path: no home folder, or a name that is too long. The file
 * functions refuse an empty path with an error that says so. */
struct path {
    char text[PATH_SIZE];
};

/* `name` within the user's driftty folder, as in paths_user(PATH_DATA, "replays/last.replay").
 * An empty name gives the folder itself. */
struct path paths_user(enum path_base base, const char *name);
/* `name` within the driftty folder of one of $XDG_CONFIG_DIRS, 0 being the most important.
 * Empty past the last. */
struct path paths_system_config(int index, const char *name);
struct path paths_join(const char *folder, const char *name);
/* The folder that holds the file: "." for a bare name. */
struct path paths_parent(const char *path);
/* From the root, with its links left as they are. */
struct path paths_absolute(const char *path);
/* For showing: the home folder at its start becomes a tilde. */
struct path paths_shorten(const char *path);

/* Makes the folder and those above it, for the user alone. It may exist already. */
bool paths_make_folder(const char *folder, struct error *error);

bool paths_over_ssh(void);

#endif
