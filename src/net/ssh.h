/* Runs "ssh -T HOST driftty relay", with a socket for its standard input and output. */
#ifndef DRIFTTY_NET_SSH_H
#define DRIFTTY_NET_SSH_H

#include <sys/types.h>

#include "driftty/net/connection.h"

/* Starts zeroed, which is how it stays for a room on this machine. */
struct ssh {
    pid_t pid;
    int errors;         /* its standard error, or -1 once that has ended */
    struct buffer said; /* the end of what came there */
    bool passes_errors; /* on to ours, as it should until the screen is taken */
};

/* Returns the socket once the host has begun to answer, or -1. What has been sent is then gone from
 * `request`, and what has come is in `answer`. */
int ssh_connect(struct ssh *ssh, const struct net_address *address, struct buffer *request,
                struct buffer *answer, struct error *error);
/* Waits until the socket has something to read, however long the prompts take. */
void ssh_wait(struct ssh *ssh, int socket, short events);
void ssh_read_errors(struct ssh *ssh);
/* Says why the socket has closed, and returns false. */
bool ssh_explain(struct ssh *ssh, struct error *error);
/* Call once the socket is closed. */
void ssh_stop(struct ssh *ssh);

#endif
