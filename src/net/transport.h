/* The two ways to a room, through the folder of sockets and through ssh, and the reads, writes and
 * waits that both use, which never block. */
#ifndef DRIFTTY_NET_TRANSPORT_H
#define DRIFTTY_NET_TRANSPORT_H

#include <sys/types.h>

#include "driftty/net/connection.h"

/* Makes it non-blocking and closed on exec, and returns it. Passes -1 through. */
int descriptor_prepare(int descriptor);
/* Appends what is there, up to 16 KiB. False at the end, or on failure. */
bool descriptor_read(int descriptor, struct buffer *in);
/* Sends what a socket will take, and removes that from the buffer. False on failure. */
bool descriptor_send(int socket, struct buffer *out);
/* Waits for poll's `events` until that time by clock_now, which may be infinite. */
bool descriptor_wait(int descriptor, short events, double deadline);
/* The timeout for poll that lasts until then. */
int descriptor_timeout(double deadline);
/* In a new process: closes all from `first` up, so that it holds nothing of its parent's open. */
void descriptor_close_from(int first);

/* The folder is checked for who could have tampered with it. Joining a room that has no server
 * starts one. */

/* Returns a socket that has been sent `request` and has an answer to read, or -1. */
int folder_join(const struct net_address *address, const char *room, const struct buffer *request,
                struct error *error);
/* Fills in a socket for each room that is listening, and returns how many, or -1. */
int folder_connect_to_all(const struct net_address *address, int sockets[ROOMS_PER_FOLDER],
                          struct error *error);

/* "ssh -T HOST driftty relay" runs with a socket for its standard input and output. */

/* Starts zeroed, which is how it stays for a room on this machine. */
struct ssh {
    pid_t pid;
    int errors;         /* its standard error, or -1 once that has ended */
    struct buffer said; /* the end of what came there */
    bool passes_errors; /* on to ours, as it should until the host answers */
};

/* Returns a socket that has been sent `request`, or -1, however long the prompts take. The start of
 * its answer is then in `answer`. */
int ssh_connect(struct ssh *ssh, const struct net_address *address, const struct buffer *request,
                struct buffer *answer, struct error *error);
void ssh_read_errors(struct ssh *ssh);
/* Says why a room's socket has closed, with ssh or without, and returns false. */
bool ssh_explain(struct ssh *ssh, struct error *error);
/* Call once the socket is closed. */
void ssh_stop(struct ssh *ssh);

#endif
