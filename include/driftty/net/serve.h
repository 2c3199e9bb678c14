/* What runs on a room's machine: its server, which carries bytes between a room and its sockets by
 * the clock, and the relay, which joins standard input and output to a room for --via. */
#ifndef DRIFTTY_NET_SERVE_H
#define DRIFTTY_NET_SERVE_H

#include "driftty/net/connection.h"

/* In the user's data folder: each room's standings, which are kept for a week. */
#define SERVE_STANDINGS_FOLDER "standings"

/* Serves one room on a listening Unix socket until the room is over, and removes the socket. */
bool serve_room(int listener, struct error *error);

/* All that a host is ever asked to run. The room's name comes in the greeting. */
#define RELAY_PROGRAM "driftty"
#define RELAY_SUBCOMMAND "relay"
#define RELAY_COMMAND RELAY_PROGRAM " " RELAY_SUBCOMMAND

/* Serves one request, to join or to list, until either end closes. The client is told of a failure
 * too, but with `discreet` not its cause, which may name a path. */
bool relay_run(const struct net_address *address, bool discreet, struct error *error);
/* Tells the client why it is not served. */
void relay_refuse(const char *reason);

#endif
