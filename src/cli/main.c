#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "cli/output.h"
#include "cli/request.h"
#include "config.h"

static enum status inform(const struct request *request)
{
    struct buffer text = {0};
    if (request->given[FLAG_HELP])
        flags_print_help(request->subcommand, &text);
    else
        buffer_add_text(&text, "driftty " DRIFTTY_VERSION "\n");
    return output_finish(&text);
}

static enum status run(struct request *request, int argc, char *const *argv)
{
    struct error error;
    enum status status = request_read(request, argc, argv, &error);
    if (status == STATUS_DONE && (request->given[FLAG_HELP] || request->given[FLAG_VERSION]))
        return inform(request);
    if (status == STATUS_DONE)
        status = request_resolve(request, &error);
    if (status == STATUS_DONE)
        return subcommands[request->subcommand].run(request);
    output_error(&error);
    return status;
}

/* Else the next file to be opened would take a closed stream's number, and be written to. Writes to
 * the stand-in fail as they would have. */
static void hold_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != stream)
            return;
}

int main(int argc, char **argv)
{
    hold_closed_streams();
    /* A closed pipe and a file size limit then come back as errors from write. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    struct request request = {0};
    const enum status status = run(&request, argc, argv);
    request_free(&request);
    return (int)status;
}
