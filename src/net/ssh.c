#include "net/ssh.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driftty/base/text.h"
#include "driftty/net/relay.h"
#include "driftty/os/clock.h"
#include "net/descriptor.h"

#define EXIT_WITHIN_S 0.5

enum { HOST_MAX_BYTES = 255, SAID_MAX_BYTES = 4096, EXIT_POLL_MS = 5, NOT_FOUND = 127 };

/* Neither part may begin with a dash, and nothing in it means anything to a shell, which ssh's own
 * ProxyCommand may give it to. */
static bool check_host(const char *host, struct error *error)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-@:%/+";
    const size_t length = strlen(host);
    return (length > 0 && length <= HOST_MAX_BYTES && strspn(host, allowed) == length &&
            host[0] != '-' && !strstr(host, "@-") && !strstr(host, "/-")) ||
           error_set(error, "\"%.60s\" is not [USER@]HOST; ssh's options go in DRIFTTY_SSH", host);
}

/* As with GIT_SSH_COMMAND, the shell splits the command, and the host is only ever an argument. */
int ssh_start(struct ssh *ssh, const char *host, struct error *error)
{
    int pair[2], errors[2];
    if (!check_host(host, error))
        return -1;
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) != 0 || pipe(errors) != 0) {
        error_set(error, "ssh cannot be started: %s", strerror(errno));
        return -1;
    }
    const char *command = getenv("DRIFTTY_SSH");
    struct buffer script = {0};
    buffer_printf(&script, "%s \"$@\"", command && command[0] ? command : "exec ssh");
    *ssh = (struct ssh){.pid = fork(), .errors = errors[0], .passes_errors = true};
    if (ssh->pid == 0) {
        dup2(pair[1], STDIN_FILENO);
        dup2(pair[1], STDOUT_FILENO);
        dup2(errors[1], STDERR_FILENO);
        descriptor_close_from(STDERR_FILENO + 1);
        execl("/bin/sh", "sh", "-c", script.data, "sh", "-T", host, RELAY_PROGRAM, RELAY_SUBCOMMAND,
              (char *)NULL);
        _exit(NOT_FOUND);
    }
    buffer_free(&script);
    close(pair[1]);
    close(errors[1]);
    descriptor_prepare(ssh->errors);
    return descriptor_prepare(pair[0]);
}

void ssh_read_errors(struct ssh *ssh)
{
    if (!ssh->pid || ssh->errors < 0)
        return;
    const size_t before = ssh->said.size;
    if (!descriptor_read(ssh->errors, &ssh->said)) {
        close(ssh->errors);
        ssh->errors = -1;
    }
    if (ssh->passes_errors && ssh->said.size > before)
        ssh->passes_errors =
            write(STDERR_FILENO, ssh->said.data + before, ssh->said.size - before) >= 0;
    if (ssh->said.size > SAID_MAX_BYTES)
        buffer_drop_front(&ssh->said, ssh->said.size - SAID_MAX_BYTES);
}

void ssh_wait(struct ssh *ssh, int socket, short events)
{
    struct pollfd wanted[] = {{.fd = socket, .events = events}, {.events = POLLIN}};
    while (!wanted[0].revents) {
        wanted[1].fd = ssh->errors;
        poll(wanted, 2, -1);
        ssh_read_errors(ssh);
    }
}

/* Its exit status, or -1 if it is still running or a signal ended it. It is left to be reaped. */
static int wait_for_exit(struct ssh *ssh)
{
    const double deadline = clock_now() + EXIT_WITHIN_S;
    siginfo_t info = {0};
    while (ssh->pid > 0 && waitid(P_PID, (id_t)ssh->pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           !info.si_pid && clock_now() < deadline)
        poll(NULL, 0, EXIT_POLL_MS);
    ssh_read_errors(ssh);
    return info.si_pid && info.si_code == CLD_EXITED ? info.si_status : -1;
}

static const char *last_line(struct buffer *said)
{
    while (said->size > 0 && strchr("\r\n", said->data[said->size - 1]))
        said->data[--said->size] = '\0';
    const char *newline = strrchr(buffer_text(said), '\n');
    return newline ? newline + 1 : buffer_text(said);
}

bool ssh_explain(struct ssh *ssh, struct error *error)
{
    const int status = wait_for_exit(ssh);
    char said[ERROR_SIZE / 2];
    text_clean(said, sizeof said, ssh->passes_errors ? "" : last_line(&ssh->said), sizeof said);
    if (status == 0 && !ssh->passes_errors)
        return error_set(error, "the room's server has gone");
    if (!ssh->passes_errors)
        return error_set(error, "the connection was lost%s%s", said[0] ? ": " : "", said);
    if (status == NOT_FOUND)
        return error_set(error, "ssh is not installed here, or driftty is not on the host's PATH");
    if (status < 0 || status == UINT8_MAX)
        return error_set(error, "ssh could not reach the host, or log in");
    return error_set(error,
                     "the host did not run \"" RELAY_COMMAND "\" (status %d); it may have "
                     "a driftty from before there were rooms",
                     status);
}

void ssh_stop(struct ssh *ssh)
{
    ssh->passes_errors = false;
    if (ssh->pid > 0) {
        if (wait_for_exit(ssh) < 0)
            kill(ssh->pid, SIGKILL);
        waitpid(ssh->pid, NULL, 0);
    }
    if (ssh->pid && ssh->errors >= 0)
        close(ssh->errors);
    buffer_free(&ssh->said);
}
