/* Confines this process for good, with whatever it starts, by Linux's Landlock. */
#ifndef DRIFTTY_ARCADE_LANDLOCK_H
#define DRIFTTY_ARCADE_LANDLOCK_H

#include "driftty/base/error.h"

enum landlock_use { LANDLOCK_READ, LANDLOCK_WRITE, LANDLOCK_SOCKETS, LANDLOCK_RUN };

/* A file, or a folder with all that is in it. One that does not exist stays out of reach. */
struct landlock_rule {
    const char *path; /* or null */
    enum landlock_use use;
};

/* Leaves those files, the program itself with its libraries, and the system's descriptions of
 * terminals and locales. It takes away TCP, other sockets, and signals to other processes. What is
 * open already stays open. What this system cannot take away is no failure. */
bool landlock_confine(const struct landlock_rule *rules, int count, struct error *error);
/* What this system cannot take away, as a sentence for a host; or null. */
const char *landlock_shortfall(void);

#endif
