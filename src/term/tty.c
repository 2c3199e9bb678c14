#include "term/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <unistd.h>

#include "driftty/base/number.h"
#include "driftty/base/scalar.h"
#include "driftty/os/clock.h"
#include "term/parser.h"

#define WRITE_TIMEOUT_S 0.5
#define RETRY_S 0.05
#define LONGEST_RESTORE_S 3.0
#define LONGEST_SLEEP_S 86400.0
enum { USUAL_WIDTH = 80, USUAL_HEIGHT = 24 };
enum { READABLE = 1, WRITABLE = 2, WATCHED = 4 };

bool tty_open(struct tty *tty, int descriptor)
{
    *tty = (struct tty){.descriptor = -1};
    if (!isatty(descriptor))
        return false;
    /* Opened anew where that is allowed, since O_NONBLOCK on a copy would reach the shell too. */
    const char *name = ttyname(descriptor);
    if (name)
        tty->descriptor = open(name, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (tty->descriptor < 0)
        tty->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    return tty->descriptor >= 0 && tty->descriptor < FD_SETSIZE;
}

void tty_close(struct tty *tty)
{
    if (tty->descriptor >= 0)
        close(tty->descriptor);
    buffer_free(&tty->unsent);
}

void tty_take(struct tty *tty)
{
    if (!tty->taken) {
        tty->saved_flags = fcntl(tty->descriptor, F_GETFL);
        tty->taken = tcgetattr(tty->descriptor, &tty->saved_modes) == 0;
        tty->gone = !tty->taken;
        if (tty->taken)
            multiplexer_open(&tty->multiplexer, tty->descriptor);
    }
    if (tty->gone)
        return;
    struct termios raw = tty->saved_modes;
    raw.c_iflag &= ~(tcflag_t)(BRKINT | ICRNL | IGNCR | INLCR | ISTRIP | IXON | PARMRK);
    raw.c_oflag &= ~(tcflag_t)OPOST;
    raw.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ICANON | IEXTEN | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(tty->descriptor, TCSANOW, &raw);
    tty_set_blocking(tty, false);
}

bool tty_in_foreground(const struct tty *tty)
{
    const pid_t group = tcgetpgrp(tty->descriptor);
    return group <= 0 || group == getpgrp();
}

static int size_or(int size, const char *variable, int usual)
{
    const char *text = getenv(variable);
    if (size <= 0 && text)
        number_parse_int(text, &size);
    return size > 0 ? size : usual;
}

void tty_size(const struct tty *tty, int *width, int *height)
{
    struct winsize size = {0};
    ioctl(tty->descriptor, TIOCGWINSZ, &size);
    *width = size_or(size.ws_col, "COLUMNS", USUAL_WIDTH);
    *height = size_or(size.ws_row, "LINES", USUAL_HEIGHT);
}

/* Returns those of the wanted conditions that have come about. */
static int await(const struct tty *tty, int wanted, int other, double deadline)
{
    fd_set reads, writes;
    FD_ZERO(&reads);
    FD_ZERO(&writes);
    if (wanted & READABLE)
        FD_SET(tty->descriptor, &reads);
    if (wanted & WRITABLE)
        FD_SET(tty->descriptor, &writes);
    if (wanted & WATCHED)
        FD_SET(tty->watched, &reads);
    if (other >= 0)
        FD_SET(other, &reads);
    const int highest = int_max(int_max(tty->descriptor, tty->watched), other);
    const double seconds = real_clamp(deadline - clock_now(), 0, LONGEST_SLEEP_S);
    const struct timespec timeout = {(time_t)seconds, (long)((seconds - floor(seconds)) * 1e9)};
    if (pselect(highest + 1, &reads, &writes, NULL, &timeout, NULL) <= 0)
        return 0;
    return (FD_ISSET(tty->descriptor, &reads) ? READABLE : 0) |
           (FD_ISSET(tty->descriptor, &writes) ? WRITABLE : 0) |
           (FD_ISSET(tty->watched, &reads) ? wanted & WATCHED : 0);
}

/* Takes the result of a read or a write, and notes a hang-up. */
static size_t moved(struct tty *tty, ssize_t count)
{
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        tty->gone = true;
    return count > 0 ? (size_t)count : 0;
}

static bool write_with_timeout(struct tty *tty, const char *bytes, size_t size)
{
    const double deadline = clock_now() + WRITE_TIMEOUT_S;
    while (size > 0 && !tty->gone && clock_now() < deadline) {
        const size_t count = moved(tty, write(tty->descriptor, bytes, size));
        bytes += count;
        size -= count;
        if (size > 0 && !tty->gone)
            await(tty, WRITABLE, -1, deadline);
    }
    return size == 0;
}

void tty_flush(struct tty *tty)
{
    struct buffer *unsent = &tty->unsent;
    if (unsent->size == 0)
        return;
    const size_t count = moved(tty, write(tty->descriptor, unsent->data, unsent->size));
    unsent->size -= count;
    memmove(unsent->data, unsent->data + count, unsent->size + 1);
    if (unsent->size == 0)
        tty->blocked_since = 0;
    else if (count > 0 || tty->blocked_since == 0)
        tty->blocked_since = clock_now();
}

void tty_finish(struct tty *tty)
{
    /* Throwing away what the link has not taken makes space for the restore sequence. */
    if (!write_with_timeout(tty, tty->unsent.data, tty->unsent.size) ||
        !await(tty, WRITABLE, -1, clock_now() + WRITE_TIMEOUT_S))
        tcflush(tty->descriptor, TCOFLUSH);
    buffer_clear(&tty->unsent);
    tty->blocked_since = 0;
}

void tty_set_blocking(struct tty *tty, bool blocking)
{
    fcntl(tty->descriptor, F_SETFL, (tty->saved_flags & ~O_NONBLOCK) | (blocking ? 0 : O_NONBLOCK));
    while (blocking && tty->unsent.size > 0 && !tty->gone)
        tty_flush(tty);
}

size_t tty_wait(struct tty *tty, int other, double deadline, char *bytes, size_t size)
{
    /* A pty can gain space without waking its writer, and that must not pass for later progress. */
    if (tty->unsent.size > 0 && clock_now() < tty->blocked_since + RETRY_S)
        deadline = real_min(deadline, tty->blocked_since + RETRY_S);
    const int wanted = READABLE | (tty->unsent.size ? WRITABLE : 0) | (tty->watched ? WATCHED : 0);
    const int ready = await(tty, wanted, other, deadline);
    tty->watched_readable = ready & WATCHED;
    if (ready & WRITABLE)
        tty_flush(tty);
    return ready & READABLE ? moved(tty, read(tty->descriptor, bytes, size)) : 0;
}

/* A byte at a time, so that what is typed after the last answer is left for the shell. */
static void discard_input(struct tty *tty)
{
    struct parser parser = {0};
    const double latest = clock_now() + LONGEST_RESTORE_S;
    double deadline = real_min(clock_now() + tty->timeout, latest);
    while ((tty->attributes_owed > 0 || tty->replies_owed > 0) && !tty->gone &&
           clock_now() < deadline) {
        char byte;
        const char *next = &byte;
        size_t size = 0;
        if (await(tty, READABLE, -1, deadline))
            size = moved(tty, read(tty->descriptor, &byte, 1));
        struct parsed parsed;
        while (parser_next(&parser, &next, &size, 0, &parsed)) {
            tty->attributes_owed -= parsed.kind == PARSED_ATTRIBUTES;
            tty->replies_owed -= parsed.kind == PARSED_STATUS;
            if (parsed.kind != PARSED_KEY) /* the backlog is moving, so the rest will come */
                deadline = real_min(clock_now() + tty->timeout, latest);
        }
    }
}

void tty_restore(struct tty *tty)
{
    if (!tty->taken)
        return;
    tty->taken = false;
    tty_set_blocking(tty, false);
    bool asked = write_with_timeout(tty, tty->restore_sequence, strlen(tty->restore_sequence)) &&
                 tty->timeout > 0;
    asked = asked && write_with_timeout(tty, TTY_ASK_ATTRIBUTES, strlen(TTY_ASK_ATTRIBUTES));
    tty->attributes_owed += asked;
    if (asked)
        discard_input(tty);
    if (!asked || tty->attributes_owed > 0)
        tcflush(tty->descriptor, TCIFLUSH);
    tty->attributes_owed = tty->replies_owed = 0;
    multiplexer_close(&tty->multiplexer);
    tcsetattr(tty->descriptor, TCSANOW, &tty->saved_modes);
    fcntl(tty->descriptor, F_SETFL, tty->saved_flags);
}
