#include "driftty/os/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driftty/os/file.h"
#include "support/suite.h"

START_TEST(the_cap_holds_for_standard_error_too)
{
    struct log *log = log_open();
    ck_assert(!file_exists(log_path(log)));
    log_printf(log, "the oldest line");
    struct stat before, after;
    fstat(STDERR_FILENO, &before);
    log_capture_stderr(log);
    for (int i = 0; i < 1000; i++)
        fprintf(stderr, "%0700d\n", i);
    fputs("no \033[2Jnewline", stderr);
    log_close(log);
    log = log_open();
    fstat(STDERR_FILENO, &after);
    ck_assert(before.st_ino == after.st_ino);

    struct buffer text = {0};
    ck_assert(file_read(log_path(log), LOG_MAX_BYTES, &text, NULL));
    ck_assert_ptr_null(strstr(text.data, "oldest"));
    ck_assert_contains(text.data, "00999\n");
    ck_assert_contains(text.data, "] no [2Jnewline\n");
    ck_assert_int_eq(text.data[4], '-'); /* it was cut between lines */
    buffer_free(&text);
    log_close(log);
}
END_TEST

START_TEST(a_home_that_cannot_be_written_is_no_fault)
{
    ck_assert(file_save("file", "", 0, NULL));
    setenv("HOME", "file", 1);
    struct log *log = log_open();
    log_capture_stderr(log);
    fputs("dropped\n", stderr);
    log_printf(log, "dropped");
    ck_assert(!file_exists(log_path(log)));
    log_close(log);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_cap_holds_for_standard_error_too,
                     a_home_that_cannot_be_written_is_no_fault);
}
