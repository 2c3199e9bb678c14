#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>

#include "driftty/base/scalar.h"
#include "driftty/os/clock.h"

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

static void provide_crash_stack(void)
{
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = state.crash_stack, .ss_size = CRASH_STACK_BYTES}, NULL);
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
    provide_crash_stack();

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
