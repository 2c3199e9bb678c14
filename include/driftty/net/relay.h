/* The far end of --via: joins standard input and output to a room on this machine. */
#ifndef DRIFTTY_NET_RELAY_H
#define DRIFTTY_NET_RELAY_H

#include "driftty/net/connection.h"

/* All that a host is ever asked to run. The room's name comes in the greeting. */
#define RELAY_PROGRAM "driftty"
#define RELAY_SUBCOMMAND "relay"
#define RELAY_COMMAND RELAY_PROGRAM " " RELAY_SUBCOMMAND

/* Serves one request, to join or to list, until either end closes. The client is told of a failure
 * too, but with `discreet` not its cause, which may name a path. */
bool relay_run(const struct net_address *address, bool discreet, struct error *error);

#endif
