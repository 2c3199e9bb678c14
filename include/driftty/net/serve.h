/* A room's server process: carries bytes between a room and its sockets, by the clock. */
#ifndef DRIFTTY_NET_SERVE_H
#define DRIFTTY_NET_SERVE_H

#include "driftty/base/error.h"

/* Serves one room on a listening Unix socket until the room is over, and removes the socket. */
bool serve_room(int listener, struct error *error);

#endif
