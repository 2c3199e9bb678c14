#include "term/tty.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driftty/base/text.h"
#include "driftty/os/file.h"

#define OPTION "allow-passthrough"
#define TMUX(...) ((const char *const[]){"tmux", __VA_ARGS__, NULL})
enum { OUTPUT_SIZE = 256 };

extern char **environ;

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

static pid_t start(const char *const *command, const posix_spawn_file_actions_t *actions)
{
    pid_t child;
    return posix_spawnp(&child, command[0], actions, NULL, (char *const *)command, environ) ? -1
                                                                                            : child;
}

static bool succeeds(pid_t child)
{
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/* Runs the command, and gives what it prints, complaints included. */
static bool run(const char *const *command, char output[OUTPUT_SIZE])
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    const bool done = succeeds(start(command, &actions));
    posix_spawn_file_actions_destroy(&actions);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    const ssize_t count = read(ends[0], output, OUTPUT_SIZE - 1);
    output[count > 0 ? count : 0] = '\0';
    close(ends[0]);
    close(ends[1]);
    return done;
}

/* A terminal that was opened from a pane inherits its variables, so the device has to match. */
static bool open_tmux(struct multiplexer *multiplexer, int descriptor)
{
    static const char FORMAT[] = "#{pane_tty} #{s/0/off/:" OPTION "}";
    const char *pane = getenv("TMUX_PANE"), *device = ttyname(descriptor);
    char output[OUTPUT_SIZE], when_off[OUTPUT_SIZE];
    if (!is_set("TMUX") || !pane || !device)
        return false;
    text_copy(multiplexer->pane, sizeof multiplexer->pane, pane);
    pane = multiplexer->pane;
    snprintf(when_off, sizeof when_off, "%s off\n", device);
    /* Without its program, tmux is still there. Before 3.3 it has no such option, and allows. */
    if (!run(TMUX("display", "-pt", pane, FORMAT), output))
        return true;
    if (strncmp(output, when_off, strlen(device) + 1) != 0)
        return false;
    if (strcmp(output, when_off) == 0) /* -o fails if the pane has a value of its own */
        multiplexer->allowed_by_us = run(TMUX("set", "-pot", pane, OPTION, "on"), output);
    return true;
}

void multiplexer_open(struct multiplexer *multiplexer, int descriptor)
{
    *multiplexer = (struct multiplexer){.over_ssh = paths_over_ssh()};
    if (open_tmux(multiplexer, descriptor))
        multiplexer->kind = TERM_MULTIPLEXER_TMUX;
    else if (is_set("ZELLIJ"))
        multiplexer->kind = TERM_MULTIPLEXER_ZELLIJ;
    else if (is_set("STY"))
        multiplexer->kind = TERM_MULTIPLEXER_SCREEN;
    multiplexer->may_be_nested = multiplexer->kind == TERM_MULTIPLEXER_SCREEN;
}

void multiplexer_close(struct multiplexer *multiplexer)
{
    if (multiplexer->allowed_by_us)
        succeeds(start(TMUX("set", "-pqut", multiplexer->pane, OPTION), NULL));
    multiplexer->allowed_by_us = false;
}

/* Keys reach the pane, and no other, when it is the active one of a window that a client shows,
 * outside copy mode and the prefix key. */
static bool tmux_passes_reply(struct multiplexer *multiplexer)
{
    static const char FORMAT[] =
        "#{?SSH_CONNECTION,1,0}#{m/r:^(screen|tmux),#{client_termname}} "
        "#{pane_active}#{?window_active_clients,1,0}"
        "#{?pane_in_mode,0,1}#{?client_prefix,0,1}#{?pane_synchronized,0,1}"
        "#{?#{m/r:^(0|off)$,#{" OPTION "}},0,1} #{window_active_clients}";
    char output[OUTPUT_SIZE];
    if (!run(TMUX("display", "-pt", multiplexer->pane, FORMAT), output) || !output[0])
        return false;
    multiplexer->over_ssh = multiplexer->over_ssh || output[0] == '1';
    multiplexer->may_be_nested = output[1] == '1' || is_set("ZELLIJ");
    const char *all_hold = strstr(output, " 111111 ");
    if (all_hold)
        multiplexer->clients = (int)strtol(strrchr(all_hold, ' '), NULL, 10);
    return all_hold != NULL;
}

const char *multiplexer_query(struct multiplexer *multiplexer)
{
    if (multiplexer->kind == TERM_MULTIPLEXER_SCREEN)
        return "\033P\033[5n\033\\";
    if (multiplexer->kind == TERM_MULTIPLEXER_ZELLIJ)
        return NULL;
    return tmux_passes_reply(multiplexer) ? "\033Ptmux;\033\033[5n\033\\" : NULL;
}
