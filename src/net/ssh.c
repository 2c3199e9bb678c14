#include "net/transport.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driftty/base/text.h"
#include "driftty/net/serve.h"
#include "driftty/room/wire.h"

#define EXIT_WITHIN_S 0.5

/* As scp passes. The user's ssh config is meant for logins, and the game must not become their
 * master, run their command, take their ports, or give a stranger's host their agent. */
#define OPENSSH_OPTIONS                                                                       \
    "-x -oForwardAgent=no -oClearAllForwardings=yes -oControlMaster=no -oRemoteCommand=none " \
    "-oPermitLocalCommand=no"

/* For a host whose sshd has a short PATH. The login shell there may not be a POSIX one. */
#define SEARCH_COMMAND                                                                         \
    "sh -c 'PATH=$PATH:$HOME/.local/bin:$HOME/bin:/usr/local/bin:/opt/homebrew/bin:"           \
    "/home/linuxbrew/.linuxbrew/bin:/opt/local/bin:/usr/local/games:/usr/games; export PATH; " \
    "exec \"$0\" \"$@\"' " RELAY_PROGRAM

enum { HOST_MAX_BYTES = 255, SAID_MAX_BYTES = 4096 };
enum { NOT_FOUND = 127, SSH_FAILED = 255 }; /* exit statuses */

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

/* Whether the command's first word, which may be in quotes, is a program called ssh. Any other may
 * be a wrapper that expects no more than "-T HOST COMMAND". */
static bool is_ssh(const char *command)
{
    char name[sizeof "ssh.exe?"] = "", quote = '\0';
    for (const char *c = command + strspn(command, " \t"); *c && (quote || !isblank((uint8_t)*c));
         c++) {
        const size_t length = strlen(name);
        if (*c == quote)
            quote = '\0';
        else if (!quote && strchr("'\"", *c))
            quote = *c;
        else if (*c == '/')
            memset(name, 0, sizeof name);
        else if (length + 1 < sizeof name)
            name[length] = *c;
    }
    return strcmp(name, "ssh") == 0 || strcmp(name, "ssh.exe") == 0;
}

/* As with GIT_SSH_COMMAND, the shell splits the command, and the host is only ever an argument.
 * `program` is for the host's shell. Returns the socket, or -1. */
static int start(struct ssh *ssh, const struct net_address *address, const char *program,
                 struct error *error)
{
    int pair[2], errors[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) != 0 || pipe(errors) != 0) {
        error_set(error, "ssh cannot be started: %s", strerror(errno));
        return -1;
    }
    const char *command = getenv("DRIFTTY_SSH");
    const bool replaced = command && command[0];
    struct buffer script = {0};
    buffer_printf(&script, "%s %s %s \"$@\"", replaced ? command : "exec ssh",
                  !replaced || is_ssh(command) ? OPENSSH_OPTIONS : "",
                  address->port ? text_format("-p %d", address->port).text : "");
    *ssh = (struct ssh){.pid = fork(), .errors = errors[0], .passes_errors = true};
    if (ssh->pid == 0) {
        dup2(pair[1], STDIN_FILENO);
        dup2(pair[1], STDOUT_FILENO);
        dup2(errors[1], STDERR_FILENO);
        descriptor_close_from(STDERR_FILENO + 1);
        execl("/bin/sh", "sh", "-c", script.data, "sh", "-T", address->via, program,
              RELAY_SUBCOMMAND, (char *)NULL);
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

/* Its exit status, or -1 if it is still running or a signal ended it. It is left to be reaped. */
static int wait_for_exit(struct ssh *ssh)
{
    const double deadline = clock_now() + EXIT_WITHIN_S;
    siginfo_t info = {0};
    while (ssh->pid > 0 && waitid(P_PID, (id_t)ssh->pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           !info.si_pid && clock_wait_to_retry(deadline))
        continue;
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
    if (!ssh->pid || wait_for_exit(ssh) == 0)
        return error_set(error, "the room's server has gone");
    char said[ERROR_SIZE / 2];
    text_clean(said, sizeof said, last_line(&ssh->said), sizeof said);
    return error_set(error, "the connection was lost%s%s", said[0] ? ": " : "", said);
}

/* For an ssh that ended before the host answered. */
static bool explain_status(int status, struct error *error)
{
    if (status == NOT_FOUND)
        return error_set(error, "ssh is not installed here, or driftty was not found on the host; "
                                "online.remote_program can say where it is");
    if (status < 0 || status == SSH_FAILED)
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
    *ssh = (struct ssh){0};
}

/* False if ssh ends before a greeting has come. A login script may print something first. */
static bool ask(struct ssh *ssh, int socket, const struct buffer *request, struct buffer *answer)
{
    struct buffer unsent = {0};
    buffer_add(&unsent, request->data, request->size);
    buffer_clear(answer);
    bool open = true, greeted = false;
    while (open && (!greeted || unsent.size > 0)) {
        if (!descriptor_send(socket, &unsent))
            buffer_clear(&unsent);
        struct pollfd wanted[] = {{socket, unsent.size > 0 ? POLLIN | POLLOUT : POLLIN, 0},
                                  {ssh->errors, POLLIN, 0}};
        poll(wanted, 2, -1);
        ssh_read_errors(ssh);
        open = descriptor_read(socket, answer);
        greeted = inbox_take_answer(&(struct inbox){.bytes = *answer}, NULL) != INBOX_WAITING;
    }
    buffer_free(&unsent);
    ssh->passes_errors &= !greeted;
    buffer_clear(&ssh->said);
    return greeted;
}

/* The host's shell takes it as one word, and expands only a tilde at its start. ssh must not take
 * it for an option. */
static void quote_path(struct buffer *out, const char *path)
{
    const char *in_home = text_after(path, "~/");
    buffer_add_text(out, in_home ? "~/" : path[0] == '-' ? "./" : "");
    shell_add_word(out, in_home ? in_home : path);
}

/* A kiosk knows only RELAY_COMMAND, so that is always tried, and before the search. It also
 * follows any failure of the named program, since one setting serves every host. */
int ssh_connect(struct ssh *ssh, const struct net_address *address, const struct buffer *request,
                struct buffer *answer, struct error *error)
{
    enum { NAMED, PLAIN, SEARCH };
    if (!check_host(address->via, error))
        return -1;
    struct buffer named = {0};
    if (address->remote_program && address->remote_program[0])
        quote_path(&named, address->remote_program);
    const char *const programs[] = {[NAMED] = named.data, RELAY_PROGRAM, SEARCH_COMMAND};
    int socket = -1;
    for (int try = named.data ? NAMED : PLAIN; try <= SEARCH; try++) {
        socket = start(ssh, address, programs[try], error);
        if (socket < 0 || ask(ssh, socket, request, answer))
            break;
        const int status = wait_for_exit(ssh);
        explain_status(status, error);
        close(socket);
        socket = -1;
        ssh_stop(ssh);
        if (try == NAMED ? status <= 0 || status == SSH_FAILED : status != NOT_FOUND)
            break;
        if (try < SEARCH)
            dprintf(STDERR_FILENO, "driftty: logging in again, to look for driftty %s\n",
                    try == NAMED ? "on the host's PATH" : "in the host's usual folders");
    }
    buffer_free(&named);
    return socket;
}
