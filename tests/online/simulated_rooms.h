/* A program that is linked with this has its rooms in its own process, in place of driftty/net's.
 * Their time is the latest that any connection has been updated to. */
#ifndef DRIFTTY_TESTS_SIMULATED_ROOMS_H
#define DRIFTTY_TESTS_SIMULATED_ROOMS_H

#include <stdbool.h>

/* As if every room's server were killed. */
void simulated_rooms_kill(void);

/* As if every room's server were stopped, or continued. */
void simulated_rooms_stop(bool stop);

#endif
