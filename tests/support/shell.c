#include "support/shell.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driftty/os/file.h"
#include "driftty/os/paths.h"
#include "support/suite.h"

enum { MOST_OUTPUT_BYTES = 64 << 20, NOT_RUN = 127 };

static char line[8192];

struct shell_result shell_run(const char *format, ...)
{
    static struct buffer out;
    static struct buffer err;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    const pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", "PATH=$1:$PATH; exec </dev/null >~/.out 2>~/.err; eval \"$2\"",
              "sh", paths_parent(TEST_PROGRAM).text, line, (char *)NULL);
        _exit(NOT_RUN);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(file_read(".out", MOST_OUTPUT_BYTES, &out, NULL));
    ck_assert(file_read(".err", MOST_OUTPUT_BYTES, &err, NULL));
    return (struct shell_result){WIFEXITED(status) ? WEXITSTATUS(status) : -1, buffer_text(&out),
                                 buffer_text(&err)};
}

const char *shell_succeeded(struct shell_result result)
{
    ck_assert_msg(result.status == 0 && !result.err[0], "%.500s\nended with %d: %.2000s", line,
                  result.status, result.err);
    return result.out;
}
