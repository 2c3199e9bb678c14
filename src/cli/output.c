#include "cli/request.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

void output_send(struct buffer *buffer)
{
    if (fwrite(buffer_text(buffer), 1, buffer->size, stdout) == buffer->size &&
        fflush(stdout) == 0) {
        buffer_clear(buffer);
        return;
    }
    if (errno == EPIPE)
        _Exit(STATUS_DONE);
    fprintf(stderr, "driftty: standard output: %s\n", strerror(errno));
    _Exit(STATUS_FAILED);
}

enum status output_finish(struct buffer *buffer)
{
    output_send(buffer);
    buffer_free(buffer);
    return STATUS_DONE;
}

static void exit_quietly(int signal_number)
{
    (void)signal_number;
    _Exit(STATUS_DONE);
}

void output_exit_on_sigpipe(void)
{
    signal(SIGPIPE, exit_quietly);
}

enum status output_error(const struct error *error)
{
    fprintf(stderr, "driftty: %s\n", error->text);
    return STATUS_FAILED;
}

enum status output_usage_error(const char *text)
{
    fprintf(stderr, "driftty: %s\n", text);
    return STATUS_USAGE;
}

void output_warnings(const struct warnings *warnings)
{
    for (int i = 0; i < warnings->count && i < WARNINGS_KEPT; i++)
        output_error(&warnings->kept[i]);
    if (warnings->count > WARNINGS_KEPT)
        fprintf(stderr, "driftty: and %d more warnings\n", warnings->count - WARNINGS_KEPT);
}

void output_warn_if_cut(const struct replay *replay, const char *path)
{
    struct error warning;
    if (!replay_is_cut(replay, &warning))
        return;
    error_at(&warning, path, 0, "%s", warning.text);
    output_error(&warning);
}
