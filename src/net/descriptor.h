/* Reads, writes and waits on sockets and pipes that never block. */
#ifndef DRIFTTY_NET_DESCRIPTOR_H
#define DRIFTTY_NET_DESCRIPTOR_H

#include <stddef.h>

#include "driftty/base/buffer.h"

enum { DESCRIPTOR_READ_BYTES = 16 * 1024 };

/* Makes it non-blocking and closed on exec, and returns it. Passes -1 through. */
int descriptor_prepare(int descriptor);
/* Appends what is there, up to DESCRIPTOR_READ_BYTES. False at the end, or on failure. */
bool descriptor_read(int descriptor, struct buffer *in);
/* Sends what a socket will take, and removes that from the buffer. False on failure. */
bool descriptor_send(int socket, struct buffer *out);
/* Waits for poll's `events` until that time by clock_now, which may be infinite. */
bool descriptor_wait(int descriptor, short events, double deadline);
/* The timeout for poll that lasts until then. */
int descriptor_timeout(double deadline);
/* In a new process: closes all from `first` up, so that it holds nothing of its parent's open. */
void descriptor_close_from(int first);

#endif
