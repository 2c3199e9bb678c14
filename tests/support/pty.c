#include "support/pty.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNAL_STATUS = 128, LAST_SIGNAL = 31, ORPHAN_LIFE_S = 10 };

static void require(bool condition, const char *what)
{
    if (!condition) {
        perror(what);
        abort();
    }
}

static void become_job(int slave)
{
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    tcsetpgrp(slave, getpid());
    for (int number = 1; number <= LAST_SIGNAL; number++)
        signal(number, SIG_DFL);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        dup2(slave, descriptor);
    close(slave);
}

/* A test that fails halfway hangs up on its job, which must not outlive it for long. */
static void on_shell_signal(int number)
{
    if (number == SIGHUP)
        alarm(ORPHAN_LIFE_S);
    else
        alarm(1);
}

/* Reports the job's id, then each of its wait statuses. */
static void watch_job(pid_t job, int reports)
{
    const struct sigaction action = {.sa_handler = on_shell_signal};
    sigaction(SIGHUP, &action, NULL);
    sigaction(SIGALRM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    (void)!write(reports, &job, sizeof job);
    for (int interruptions = 0;;) {
        int status;
        if (waitpid(job, &status, WUNTRACED) == job) {
            (void)!write(reports, &status, sizeof status);
            if (!WIFSTOPPED(status))
                break;
        } else if (++interruptions > 1) {
            kill(-job, SIGKILL);
        }
    }
    /* Some systems revoke the terminal when its session's leader ends. */
    char nothing;
    (void)!read(reports, &nothing, 1);
}

_Noreturn static void run_shell(const struct pty *pty, int reports, int (*run)(const void *),
                                const void *argument)
{
    close(pty->master);
    close(pty->reports);
    setsid();
    ioctl(pty->slave, TIOCSCTTY, 0);
    const pid_t job = fork();
    require(job >= 0, "fork");
    if (job == 0) {
        close(reports);
        become_job(pty->slave);
        const int status = run(argument);
        fflush(stdout);
        _exit(status);
    }
    watch_job(job, reports);
    _exit(0);
}

void pty_start(struct pty *pty, int width, int height, int (*run)(const void *),
               const void *argument)
{
    *pty = (struct pty){.master = posix_openpt(O_RDWR | O_NOCTTY)};
    require(pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0, "pty");
    const char *name = ptsname(pty->master);
    pty->slave = name ? open(name, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
    require(pty->slave >= 0 && tcgetattr(pty->slave, &pty->modes_at_start) == 0, "pty");
    pty_resize(pty, width, height);
    fcntl(pty->master, F_SETFD, FD_CLOEXEC);
    fcntl(pty->master, F_SETFL, O_NONBLOCK);

    int ends[2];
    require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "socketpair");
    pty->reports = ends[0];
    fcntl(pty->reports, F_SETFD, FD_CLOEXEC);
    fflush(NULL);
    pty->shell = fork();
    require(pty->shell >= 0, "fork");
    if (pty->shell == 0)
        run_shell(pty, ends[1], run, argument);
    close(ends[1]);
    require(read(pty->reports, &pty->job, sizeof pty->job) == (ssize_t)sizeof pty->job, "job");
    fcntl(pty->reports, F_SETFL, O_NONBLOCK);
}

void pty_close(struct pty *pty)
{
    pty_poll(pty);
    if (pty->state != PTY_ENDED) {
        kill(-pty->job, SIGKILL);
        kill(pty->job, SIGKILL);
    }
    shutdown(pty->reports, SHUT_RDWR);
    close(pty->reports);
    pty_hang_up(pty);
    while (waitpid(pty->shell, NULL, 0) < 0 && errno == EINTR)
        continue;
    close(pty->slave);
}

void pty_poll(struct pty *pty)
{
    int status;
    while (read(pty->reports, &status, sizeof status) == (ssize_t)sizeof status) {
        pty->state = WIFSTOPPED(status) ? PTY_STOPPED : PTY_ENDED;
        pty->status = WIFSIGNALED(status) ? SIGNAL_STATUS + WTERMSIG(status) : WEXITSTATUS(status);
    }
}

void pty_signal(struct pty *pty, int number)
{
    pty_poll(pty);
    if (pty->state == PTY_ENDED)
        return;
    if (number == SIGCONT)
        pty->state = PTY_RUNNING;
    kill(number == SIGCONT ? -pty->job : pty->job, number);
}

void pty_resize(const struct pty *pty, int width, int height)
{
    const struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    require(ioctl(pty->master, TIOCSWINSZ, &size) == 0, "resize");
}

void pty_hang_up(struct pty *pty)
{
    if (pty->master >= 0)
        close(pty->master);
    pty->master = -1;
}

bool pty_modes_unchanged(const struct pty *pty)
{
    const struct termios *before = &pty->modes_at_start;
    struct termios now;
    return tcgetattr(pty->slave, &now) == 0 && now.c_iflag == before->c_iflag &&
           now.c_oflag == before->c_oflag && now.c_cflag == before->c_cflag &&
           ((now.c_lflag ^ before->c_lflag) & ~(tcflag_t)PENDIN) == 0 &&
           memcmp(now.c_cc, before->c_cc, sizeof now.c_cc) == 0 &&
           !(fcntl(pty->slave, F_GETFL) & O_NONBLOCK);
}

int pty_take_leftovers(const struct pty *pty)
{
    struct termios before, raw;
    require(tcgetattr(pty->slave, &before) == 0, "tcgetattr");
    raw = before;
    raw.c_lflag &= ~(tcflag_t)ICANON;
    raw.c_cc[VMIN] = raw.c_cc[VTIME] = 0;
    tcsetattr(pty->slave, TCSANOW, &raw);
    char bytes[4096];
    const ssize_t count = read(pty->slave, bytes, sizeof bytes);
    tcsetattr(pty->slave, TCSANOW, &before);
    return (int)count;
}
