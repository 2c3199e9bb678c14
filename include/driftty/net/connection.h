/* Reaches rooms, on this machine or through ssh, and carries a client's bytes to and from one. */
#ifndef DRIFTTY_NET_CONNECTION_H
#define DRIFTTY_NET_CONNECTION_H

#include "driftty/room/client.h"
#include "driftty/store/visit.h"

/* Where the rooms are. */
struct net_address {
    const char *via;            /* [USER@]HOST, or null for this machine */
    const char *folder;         /* a shared one; null or empty for the account's own */
    const char *program;        /* this one, as execvp finds it; with null, no room can be made */
    const char *remote_program; /* where driftty is on `via`; null or empty to look for it */
    int port;                   /* of `via`; 0 leaves it to ssh */
    struct visit *visit;        /* of the arcade's visitor who asks, or null */
    const struct race_setup *host_terms; /* of that arcade */
    int arcade_port;                     /* on which this account hosts one, or 0 */
};

struct room_connection;

/* For a process that is about to be confined. Makes the folder of the rooms if need be, and has
 * all the account's logins keep to it until this process ends. Empty on failure. */
struct path rooms_folder_hold(const struct net_address *address);

/* Appends the command that brings a friend to that room. */
void room_invitation(const struct net_address *address, const char *room, struct buffer *out);

/* Enters the room, making it if need be, and returns once the client has its lobby; null on
 * failure. On this machine that takes milliseconds, and at worst a few seconds. Through ssh it
 * takes as long as the prompts do, so call it before the screen is taken. */
struct room_connection *room_connection_open(const struct net_address *address,
                                             const struct join_request *request,
                                             struct error *error);
/* Leaves, and frees the client. Accepts null. */
void room_connection_close(struct room_connection *connection);

struct room_client *room_connection_client(const struct room_connection *connection);
/* Wait until this can be read, or until room_client_deadline. */
int room_connection_descriptor(const struct room_connection *connection);
/* Reads, updates the client and flushes, without ever waiting. False when the room is lost; the
 * client can still be read, and its race is finished where it stood. */
bool room_connection_update(struct room_connection *connection, double now, struct error *error);
/* Sends what the client's steps, choices and chat have left to send. */
void room_connection_flush(struct room_connection *connection);

/* Sorted by name. It starts nothing. A room is left out if it is of another protocol, or does not
 * answer in half a second. */
bool room_list_fetch(struct room_list *list, const struct net_address *address,
                     struct error *error);

#endif
