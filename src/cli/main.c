#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "cli/request.h"
#include "config.h"

static enum status run(struct request *request, int argc, char *const *argv)
{
    struct error error;
    if (!request_read(request, argc, argv, &error))
        return output_usage_error(error.text);
    if (request->given[FLAG_HELP]) {
        struct buffer text = {0};
        flags_print_help(request->subcommand, &text);
        return output_finish(&text);
    }
    if (request->given[FLAG_VERSION])
        return output_line(&(struct error){"driftty " DRIFTTY_VERSION});
    const enum status status = request_resolve(request, &error);
    if (status == STATUS_DONE)
        return subcommands[request->subcommand].run(request);
    output_error(&error);
    return status;
}

/* Otherwise the next file to be opened would get the number of a closed standard descriptor, and be
 * written to. /dev/null is opened read-only, so that writes still fail. */
static void reserve_standard_fds(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != fd)
            return;
}

int main(int argc, char **argv)
{
    reserve_standard_fds();
    /* A closed pipe and a file size limit then come back as errors from write. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    struct request request = {0};
    const enum status status = run(&request, argc, argv);
    kiosk_leave(&request, 0);
    request_free(&request);
    return (int)status;
}
