#include "driftty/os/file.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/suite.h"

static void save(const char *path, const char *text)
{
    struct error error = {""};
    ck_assert_msg(file_save_with_folders(path, text, strlen(text), &error), "%s", error.text);
}

static void expect_contents(const char *path, const char *text)
{
    struct buffer contents = {0};
    ck_assert(file_read(path, 1024, &contents, NULL));
    ck_assert_str_eq(buffer_text(&contents), text);
    buffer_free(&contents);
}

static void expect_refusal(const char *path, size_t limit, const char *message)
{
    struct buffer contents = {0};
    struct error error;
    ck_assert(!file_read(path, limit, &contents, &error));
    ck_assert_contains(error.text, message);
    ck_assert_uint_eq(contents.size, 0);
    buffer_free(&contents);
}

START_TEST(what_is_no_small_file_is_refused_by_name)
{
    save("a/b/five", "12345");
    expect_contents("a/b/five", "12345");
    expect_refusal("a/b/five", 4, "a/b/five: is too large; the limit is 4 bytes");
    expect_refusal("a", 9, "a: is a folder");
    expect_refusal("gone", 9, "gone: cannot read it: No such file");
    expect_refusal("/dev/zero", 4096, "the limit is 4 KiB");
    ck_assert_int_eq(mkfifo("pipe", S_IRWXU), 0);
    expect_refusal("pipe", 9, "pipe: is a pipe");
    ck_assert(!file_save("pipe", "x", 1, NULL));
    ck_assert(file_exists("a") && !file_exists("gone") && !file_exists("a/b/five/x"));
}
END_TEST

START_TEST(a_save_goes_through_links_and_keeps_the_mode)
{
    save("dotfiles/other", "");
    ck_assert_int_eq(symlink("dotfiles/link", "config"), 0);
    ck_assert_int_eq(symlink("real", "dotfiles/link"), 0);
    save("config", "first");
    chmod("dotfiles/real", 0640);
    save("config", "second");
    expect_contents("dotfiles/real", "second");
    struct stat status;
    ck_assert(lstat("config", &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert(stat("config", &status) == 0 && (status.st_mode & 0777) == 0640);
    ck_assert(file_save("/dev/null", "x", 1, NULL));
    ck_assert(!file_save("dotfiles", "x", 1, NULL));
}
END_TEST

START_TEST(a_full_disk_loses_nothing_and_leaves_nothing)
{
    save("data/records", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    struct error error;
    const bool saved = file_save("data/records", "much longer", 11, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    ck_assert(!saved);
    ck_assert_contains(error.text, "data/records: cannot save it");
    expect_contents("data/records", "old");
    ck_assert(unlink("data/records") == 0 && rmdir("data") == 0);
}
END_TEST

static int add_a_mark(void)
{
    struct file_lock lock;
    struct buffer marks = {0};
    bool done = file_lock(&lock, "marks", NULL) && file_read("marks", 99, &marks, NULL);
    buffer_add_char(&marks, 'x');
    done = done && file_save("marks", marks.data, marks.size, NULL);
    file_unlock(&lock);
    buffer_free(&marks);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

START_TEST(twenty_changes_at_once_are_all_kept)
{
    save("marks", "");
    for (int i = 0; i < 20; i++)
        if (fork() == 0)
            _exit(add_a_mark());
    for (int status; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
    expect_contents("marks", "xxxxxxxxxxxxxxxxxxxx");
    ck_assert(!file_exists("marks.lock"));
}
END_TEST

START_TEST(a_listing_has_only_visible_files_in_order)
{
    static const char *const NAMES[] = {"t/b.track", "t/a.TRACK", "t/.c.track", "t/d.track~",
                                        "t/e.track/f"};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        save(NAMES[i], "");
    struct file_list list = file_list("t", ".track");
    ck_assert_int_eq(list.count, 2);
    ck_assert_str_eq(list.names[0], "a.TRACK");
    ck_assert_str_eq(list.names[1], "b.track");
    file_list_free(&list);
    ck_assert_int_eq(file_list("gone", ".track").count, 0);
}
END_TEST

START_TEST(a_pipe_is_waited_for_however_slow_its_writer)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    if (fork() == 0) {
        sleep(3); /* longer than a pipe without a writer is given */
        _exit(write(ends[1], "late", 4) != 4);
    }
    close(ends[1]);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    expect_contents(path, "late");
}

START_TEST(a_save_removes_what_a_killed_one_left_and_nothing_else)
{
    static const char killed[] = "d/.driftty-0123456789abcdef";
    static const char in_use[] = "d/.driftty-fedcba9876543210";
    save(in_use, "half");
    const int held = open(in_use, O_WRONLY);
    ck_assert_int_eq(flock(held, LOCK_EX), 0);
    save("d/.driftty-notes", "mine");
    save(killed, "half");
    ck_assert(file_exists(killed));
    save("d/records", "new");
    ck_assert(!file_exists(killed) && file_exists(in_use) && file_exists("d/.driftty-notes"));
    close(held);
}

int main(void)
{
    return SUITE_RUN(
        what_is_no_small_file_is_refused_by_name, a_save_goes_through_links_and_keeps_the_mode,
        a_full_disk_loses_nothing_and_leaves_nothing, twenty_changes_at_once_are_all_kept,
        a_listing_has_only_visible_files_in_order, a_pipe_is_waited_for_however_slow_its_writer,
        a_save_removes_what_a_killed_one_left_and_nothing_else);
}
