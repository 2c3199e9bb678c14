/* Runs the tests of a test program with Check, each in a home folder of its own. */
#ifndef DRIFTTY_TESTS_SUITE_H
#define DRIFTTY_TESTS_SUITE_H

#include <check.h>
#include <string.h>

#include "driftty/base/scalar.h"

struct storage;

/* Runs the tests, which end with a null, and returns the exit status. Each test starts with an
 * empty temporary $HOME, which is also its working folder, and without the XDG, SSH and colour
 * variables. */
int suite_run(const char *name, const TTest *const *tests);

/* That of the present home folder. It lasts until the next call. */
const struct storage *home_storage(void);

/* Ends the program as skipped, or as failed where DRIFTTY_TESTS_REQUIRED is set. */
_Noreturn void suite_skip(const char *reason);
/* The full path of a program on the PATH or in an sbin folder; skips when there is none. */
const char *suite_require_program(const char *name);
/* With all that is in it. */
void suite_remove_folder(const char *path);

#define SUITE_RUN(...) suite_run(__FILE__, (const TTest *const[]){__VA_ARGS__, NULL})

#define ck_assert_contains(text, part)                                                 \
    do {                                                                               \
        const char *whole_ = (text);                                                   \
        ck_assert_msg(strstr(whole_, part), "no \"%s\" in:\n%.3000s", (part), whole_); \
    } while (0)

/* Check's own assertions write to a pipe when they pass, which is too slow for a property's loop.
 */
#define ck_require(condition, ...)     \
    do {                               \
        if (!(condition))              \
            ck_abort_msg(__VA_ARGS__); \
    } while (0)

#endif
