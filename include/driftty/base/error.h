/* What went wrong and where, as a value that is passed up to the caller that shows it. */
#ifndef DRIFTTY_BASE_ERROR_H
#define DRIFTTY_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_at, arguments_at) \
    __attribute__((format(printf, format_at, arguments_at)))

enum { ERROR_SIZE = 768, WARNINGS_KEPT = 16 };

/* "FILE:LINE: cause", with control characters replaced by "?". */
struct error {
    char text[ERROR_SIZE];
};

/* Errors that did not stop the work. Starts zeroed; `count` goes on past the ones that are kept. */
struct warnings {
    struct error kept[WARNINGS_KEPT];
    int count;
};

/* Both return false, for `return error_set(...)`. A null file or a line of 0 is left out, and a
 * null error is ignored. The arguments may point into the error itself. */
bool error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_at(struct error *error, const char *file, int line, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* The error to fill in for one more warning: null when `warnings` is null or full. */
struct error *warnings_add(struct warnings *warnings);

#endif
