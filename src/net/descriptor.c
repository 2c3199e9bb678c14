#include "net/transport.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "driftty/base/scalar.h"
#include "driftty/os/clock.h"

#define LONGEST_POLL_S 3600.0

enum { MILLISECONDS = 1000, HIGHEST_INHERITED = 1023, READ_BYTES = 16 * 1024 };

int descriptor_prepare(int descriptor)
{
    if (descriptor >= 0) {
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
        fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK);
    }
    return descriptor;
}

static bool can_retry(void)
{
    return errno == EAGAIN || errno == EINTR;
}

bool descriptor_read(int descriptor, struct buffer *in)
{
    char bytes[READ_BYTES];
    const ssize_t size = read(descriptor, bytes, sizeof bytes);
    if (size > 0)
        buffer_add(in, bytes, (size_t)size);
    return size > 0 || (size < 0 && can_retry());
}

bool descriptor_send(int socket, struct buffer *out)
{
    if (out->size == 0)
        return true;
    const ssize_t size = send(socket, out->data, out->size, MSG_NOSIGNAL);
    if (size > 0)
        buffer_drop_front(out, (size_t)size);
    return size >= 0 || can_retry();
}

int descriptor_timeout(double deadline)
{
    return (int)ceil(real_clamp(deadline - clock_now(), 0, LONGEST_POLL_S) * MILLISECONDS);
}

bool descriptor_wait(int descriptor, short events, double deadline)
{
    struct pollfd wanted = {.fd = descriptor, .events = events};
    while (poll(&wanted, 1, descriptor_timeout(deadline)) <= 0)
        if (clock_now() >= deadline)
            return false;
    return true;
}

void descriptor_close_from(int first)
{
    for (int descriptor = first; descriptor <= HIGHEST_INHERITED; descriptor++)
        close(descriptor);
}
