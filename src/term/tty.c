#include "term/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <unistd.h>

#include "driftty/base/number.h"
#include "driftty/base/scalar.h"
#include "driftty/os/clock.h"
#include "driftty/os/process.h"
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
    if (size <= 0)
        number_parse_int(process_variable(variable), &size);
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
    buffer_drop_front(unsent, count);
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

/* A program that has not collected one request to quit by the time of the next is stuck. */
enum { STUCK_S = 2, CRASH_STACK_BYTES = 128 * 1024 };
enum { FLAG_COUNT = SIGNAL_RESIZE + 1, FATAL = -1, IGNORED = -2 };

/* Ignored, a closed pipe and a file size limit become errors of the write that met them. */
static const struct {
    int number, flag;
} SIGNALS[] = {
    {SIGHUP, SIGNAL_HANG_UP},  {SIGINT, SIGNAL_QUIT},     {SIGTERM, SIGNAL_QUIT},
    {SIGQUIT, SIGNAL_QUIT},    {SIGTSTP, SIGNAL_SUSPEND}, {SIGCONT, SIGNAL_CONTINUE},
    {SIGWINCH, SIGNAL_RESIZE}, {SIGSEGV, FATAL},          {SIGBUS, FATAL},
    {SIGILL, FATAL},           {SIGFPE, FATAL},           {SIGABRT, FATAL},
    {SIGTRAP, FATAL},          {SIGSYS, FATAL},           {SIGXCPU, FATAL},
    {SIGALRM, FATAL},          {SIGUSR1, FATAL},          {SIGUSR2, FATAL},
    {SIGPIPE, IGNORED},        {SIGXFSZ, IGNORED},
};

/* A handler can reach nothing but globals. */
static struct {
    atomic_int flags[FLAG_COUNT];
    atomic_int quit_at;
    atomic_bool wake_pending;
    int wake_pipe[2];
    struct tty *tty;
    struct sigaction before[COUNT_OF(SIGNALS)];
    char crash_stack[CRASH_STACK_BYTES]; /* the usual one may be what overflowed */
} state;

static void die(int index, siginfo_t *info, void *context)
{
    const int number = SIGNALS[index].number;
    const struct sigaction *before = &state.before[index];
    tty_restore(state.tty);
    if (before->sa_flags & SA_SIGINFO) /* a sanitizer has a report to make */
        before->sa_sigaction(number, info, context);
    signal(number, SIG_DFL);
    raise(number);
}

static bool is_stuck(void)
{
    const int now = (int)clock_now();
    if (!state.flags[SIGNAL_QUIT])
        state.quit_at = now;
    return now - state.quit_at >= STUCK_S;
}

static void handle(int number, siginfo_t *info, void *context)
{
    const int saved_errno = errno;
    int index = 0;
    while (SIGNALS[index].number != number)
        index++;
    const int flag = SIGNALS[index].flag;
    if (flag == FATAL || (flag == SIGNAL_QUIT && is_stuck())) {
        die(index, info, context);
    } else {
        state.flags[flag] = number;
        (void)!write(state.wake_pipe[1], "", 1);
        state.wake_pending = true;
    }
    errno = saved_errno;
}

int signals_install(struct tty *tty)
{
    if (pipe(state.wake_pipe) != 0)
        return -1;
    for (int i = 0; i < 2; i++) {
        fcntl(state.wake_pipe[i], F_SETFD, FD_CLOEXEC);
        fcntl(state.wake_pipe[i], F_SETFL, O_NONBLOCK);
    }
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        state.flags[flag] = 0;
    state.tty = tty;
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = state.crash_stack, .ss_size = CRASH_STACK_BYTES}, NULL);

    const struct sigaction ignore = {.sa_handler = SIG_IGN};
    struct sigaction catch = {.sa_sigaction = handle,
                              .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    sigfillset(&catch.sa_mask);
    for (int i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaction(SIGNALS[i].number, SIGNALS[i].flag == IGNORED ? &ignore : &catch,
                  &state.before[i]);
    return state.wake_pipe[0];
}

void signals_remove(void)
{
    for (int i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaction(SIGNALS[i].number, &state.before[i], NULL);
    close(state.wake_pipe[0]);
    close(state.wake_pipe[1]);
}

void signals_acknowledge(void)
{
    char bytes[64];
    if (atomic_exchange(&state.wake_pending, false))
        while (read(state.wake_pipe[0], bytes, sizeof bytes) > 0)
            continue;
}

bool signals_raised(enum signal_flag flag)
{
    return state.flags[flag] != 0;
}

int signals_collect(enum signal_flag flag)
{
    return state.flags[flag] ? atomic_exchange(&state.flags[flag], 0) : 0;
}

void signals_suspend(bool whole_job)
{
    /* A script that started the game has to stop too, or its shell would go on waiting. */
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    kill(whole_job ? 0 : getpid(), SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}
