/* The folder that holds the rooms' sockets: finds it, checks who could have tampered with it, and
 * connects to a room there, whose server is started if it has none. */
#ifndef DRIFTTY_NET_FOLDER_H
#define DRIFTTY_NET_FOLDER_H

#include "driftty/net/connection.h"

/* Returns a socket that has been sent `request` and has an answer to read, or -1. */
int folder_join(const struct net_address *address, const char *room, const struct buffer *request,
                struct error *error);
/* Fills in a socket for each room that is listening, and returns how many, or -1. */
int folder_connect_to_all(const struct net_address *address, int sockets[NET_MAX_ROOMS],
                          struct error *error);

#endif
