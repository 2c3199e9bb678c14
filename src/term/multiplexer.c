#include "term/tty.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driftty/base/text.h"
#include "driftty/os/paths.h"
#include "driftty/os/process.h"

#define OPTION "allow-passthrough"

/* A terminal that was opened from a pane inherits its variables, so the device has to match. */
static bool open_tmux(struct multiplexer *multiplexer, int descriptor)
{
    static const char FORMAT[] = "#{pane_tty} #{s/0/off/:" OPTION "}";
    const char *pane = process_variable("TMUX_PANE"), *device = ttyname(descriptor);
    struct process_output output;
    if (!*process_variable("TMUX") || !*pane || !device)
        return false;
    text_copy(multiplexer->pane, sizeof multiplexer->pane, pane);
    /* Without its program, tmux is still there. Before 3.3 it has no such option, and allows. */
    if (!PROCESS_RUN(&output, "tmux", "display", "-pt", pane, FORMAT))
        return true;
    const char *option = text_after(output.text, device);
    if (!option || option[0] != ' ')
        return false;
    if (strcmp(option, " off") == 0) /* -o fails if the pane has a value of its own */
        multiplexer->allowed_by_us =
            PROCESS_RUN(&output, "tmux", "set", "-pot", pane, OPTION, "on");
    return true;
}

void multiplexer_open(struct multiplexer *multiplexer, int descriptor)
{
    *multiplexer = (struct multiplexer){.over_ssh = paths_over_ssh()};
    if (open_tmux(multiplexer, descriptor))
        multiplexer->kind = TERM_MULTIPLEXER_TMUX;
    else if (*process_variable("ZELLIJ"))
        multiplexer->kind = TERM_MULTIPLEXER_ZELLIJ;
    else if (*process_variable("STY"))
        multiplexer->kind = TERM_MULTIPLEXER_SCREEN;
    multiplexer->may_be_nested = multiplexer->kind == TERM_MULTIPLEXER_SCREEN;
}

void multiplexer_close(struct multiplexer *multiplexer)
{
    if (multiplexer->allowed_by_us)
        PROCESS_RUN(NULL, "tmux", "set", "-pqut", multiplexer->pane, OPTION);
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
    struct process_output output;
    if (!PROCESS_RUN(&output, "tmux", "display", "-pt", multiplexer->pane, FORMAT) ||
        !output.text[0])
        return false;
    multiplexer->over_ssh = multiplexer->over_ssh || output.text[0] == '1';
    multiplexer->may_be_nested = output.text[1] == '1' || *process_variable("ZELLIJ");
    const char *all_hold = strstr(output.text, " 111111 ");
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
