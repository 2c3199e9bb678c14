/* Runs sshd, follows its log and the visits' lines, and ends it with all its logins. */
#include "driftty/arcade/sshd.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/os/clock.h"
#include "driftty/store/visit.h"

#define CONNECTION_LINE "User child is on pid "
#define END_WITHIN_S 2.0

enum { POLL_MS = 250, LINE_SIZE = 400, EXEC_FAILED = 127 };
enum { LOG, VISITS, PIPES };

/* Why a port cannot be had, as sshd's log puts it, and what to do about it. */
static const struct {
    int cause;
    const char *advice;
} bind_faults[] = {
    {EADDRINUSE, "another program has that port; choose another with --port"},
    {EACCES, "only root may listen on that port; choose one above 1023 with --port"},
    {EADDRNOTAVAIL, "this machine has no such address; give --listen one of its own"},
};

/* sshd's connections outlive it. A process id may be used again, but hardly in the same session. */
struct connection {
    pid_t process, session;
};

struct server {
    const struct sshd *sshd;
    struct pollfd pipes[PIPES];
    struct buffer unread[PIPES];
    struct connection *connections;
    int connection_count;
    bool listening, failed;
    struct error cause; /* of a failure, should it fail now */
};

static volatile sig_atomic_t asked_to_end;

static void ask_to_end(int signal_number)
{
    asked_to_end = signal_number;
}

static void catch_signals(void)
{
    const struct sigaction action = {.sa_handler = ask_to_end};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* as it is under nohup */
        sigaction(SIGHUP, &action, NULL);
}

static void forget_ended_connections(struct server *server)
{
    for (int i = server->connection_count - 1; i >= 0; i--)
        if (getsid(server->connections[i].process) != server->connections[i].session)
            LIST_DROP(server->connections, server->connection_count, i);
}

/* Only a line's start is sshd's own for certain. Its lines have addresses, so none is kept. */
static void read_log_line(struct server *server, const char *line)
{
    const struct sshd *sshd = server->sshd;
    int process = 0;
    if (text_after(line, CONNECTION_LINE) &&
        number_parse_int(line + strlen(CONNECTION_LINE), &process)) {
        forget_ended_connections(server);
        const struct connection connection = {process, getsid(process)};
        if (process > 1 && connection.session > 0)
            *LIST_PUSH(server->connections, server->connection_count) = connection;
    } else if (text_after(line, "Server listening on") && !server->listening && !server->failed) {
        server->listening = true;
        server->cause.text[0] = '\0';
        sshd->report(sshd, SSHD_LISTENING, "");
    } else if (text_after(line, "Connection closed by authenticating user")) {
        sshd->report(sshd, SSHD_REFUSAL, "Someone with no allowed key was refused");
    } else if (text_after(line, "Connection closed by invalid user")) {
        sshd->report(sshd, SSHD_VISIT, "Someone gave the wrong name before the @");
    } else if (text_after(line, "Bind to port")) {
        error_set(&server->cause, "%s", line);
        for (int i = 0; i < COUNT_OF(bind_faults); i++)
            if (strstr(line, strerror(bind_faults[i].cause)))
                error_set(&server->cause, "%s (%s)", bind_faults[i].advice, line);
        /* sshd would go on with IPv6 alone, where few friends would find it. */
        server->failed |= strstr(line, strerror(EADDRINUSE)) != NULL;
    } else if (!server->listening && !server->cause.text[0]) {
        error_set(&server->cause, "sshd cannot start: %s", line);
    }
}

static void read_lines(struct server *server, int index)
{
    struct buffer *unread = &server->unread[index];
    char bytes[LINE_SIZE];
    const ssize_t size = read(server->pipes[index].fd, bytes, sizeof bytes);
    if (size > 0) {
        buffer_add(unread, bytes, (size_t)size);
    } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
        close(server->pipes[index].fd);
        server->pipes[index].fd = -1;
    }
    for (char *end; unread->size > 0 && (end = memchr(unread->data, '\n', unread->size));) {
        char line[LINE_SIZE];
        *end = '\0';
        text_clean(line, sizeof line, unread->data, LINE_SIZE);
        buffer_drop_front(unread, (size_t)(end + 1 - unread->data));
        if (index == LOG)
            read_log_line(server, line);
        else
            server->sshd->report(server->sshd, SSHD_VISIT, line);
    }
    if (unread->size > LINE_SIZE)
        buffer_clear(unread);
}

static void wait_and_read(struct server *server)
{
    const bool ready = poll(server->pipes, PIPES, POLL_MS) > 0;
    for (int i = 0; ready && i < PIPES; i++)
        if (server->pipes[i].revents)
            read_lines(server, i);
}

/* A child that Ctrl-C does not reach, with a pipe. Each process gets its own end of that. */
static pid_t fork_with_pipe(bool child_writes, int *end)
{
    int ends[2] = {-1, -1};
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    const bool writes = (child == 0) == child_writes;
    if (child == 0)
        setsid();
    close(ends[!writes]);
    *end = ends[writes];
    fcntl(*end, F_SETFD, FD_CLOEXEC);
    return child;
}

static pid_t start_sshd(const struct sshd *sshd, int *log)
{
    const pid_t child = fork_with_pipe(true, log);
    if (child != 0)
        return child;
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(*log, STDOUT_FILENO);
    dup2(*log, STDERR_FILENO);
    execl(sshd->server.text, sshd->server.text, "-D", "-e", "-f", sshd->config.text, (char *)NULL);
    _exit(EXEC_FAILED);
}

/* Starts a child that ends every visit when `trigger` closes, which even SIGKILL brings about.
 * With the named pipe gone, a login that is still under way gets no visit. */
static pid_t start_cleanup(const char *visits, int *trigger)
{
    const pid_t child = fork_with_pipe(false, trigger);
    if (child != 0)
        return child;
    while (read(*trigger, &(char){0}, 1) < 0 && errno == EINTR)
        continue;
    unlink(visits);
    visits_signal(VISITS_EVERYONE, SIGTERM);
    _exit(0);
}

/* The games have been told first, so that they save and give the visitors their terminals back.
 * Their connections then end by themselves, and with the last of those both pipes. */
static void end_connections(struct server *server)
{
    const double deadline = clock_now() + END_WITHIN_S;
    while ((server->pipes[LOG].fd >= 0 || server->pipes[VISITS].fd >= 0) && clock_now() < deadline)
        wait_and_read(server);
    forget_ended_connections(server);
    for (int i = 0; i < server->connection_count; i++)
        kill(server->connections[i].process, SIGTERM);
}

bool sshd_run(const struct sshd *sshd, struct error *error)
{
    struct server server = {sshd, .pipes = {{.events = POLLIN}, {.events = POLLIN}}};
    catch_signals();
    int trigger;
    const pid_t cleanup = start_cleanup(sshd->visits.text, &trigger);
    if (cleanup < 0)
        return error_set(error, "sshd cannot start: %s", strerror(errno));
    server.pipes[VISITS].fd = open(sshd->visits.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    /* With no writer at all, the pipe would be at its end between visits. */
    const int writer = open(sshd->visits.text, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    const pid_t process = start_sshd(sshd, &server.pipes[LOG].fd);
    bool running = process > 0;
    while (running && !asked_to_end && !server.failed) {
        wait_and_read(&server);
        running = waitpid(process, NULL, WNOHANG) == 0;
    }
    if (running && kill(process, SIGTERM) == 0)
        waitpid(process, NULL, 0);
    close(trigger);
    waitpid(cleanup, NULL, 0);
    close(writer);
    end_connections(&server);
    for (int i = 0; i < PIPES; i++) {
        close(server.pipes[i].fd);
        buffer_free(&server.unread[i]);
    }
    free(server.connections);
    return asked_to_end ||
           error_set(error, "%s", server.cause.text[0] ? server.cause.text : "sshd has ended");
}
