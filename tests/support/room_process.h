/* Finds the process of a room's server, which is nobody's child. */
#ifndef DRIFTTY_TESTS_ROOM_PROCESS_H
#define DRIFTTY_TESTS_ROOM_PROCESS_H

#include <sys/types.h>

/* A program for a net_address: a script in the home folder that notes its id and runs the real one.
 */
const char *room_process_program(void);
/* Of the server that it started last. */
pid_t room_process_id(void);

#endif
