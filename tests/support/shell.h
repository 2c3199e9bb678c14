/* Runs a line of shell, with the built program on its PATH as `driftty`. */
#ifndef DRIFTTY_TESTS_SHELL_H
#define DRIFTTY_TESTS_SHELL_H

#include "driftty/base/error.h"

struct shell_result {
    int status;
    const char *out, *err; /* both last until the next run */
};

/* Standard input is empty. */
struct shell_result shell_run(const char *format, ...) PRINTF_LIKE(1, 2);

/* Fails the test unless the line succeeds with nothing on standard error; gives its output. */
#define shell_expect(...) shell_succeeded(shell_run(__VA_ARGS__))
const char *shell_succeeded(struct shell_result result);

#endif
