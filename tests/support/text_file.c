#include "support/text_file.h"

#include <sys/wait.h>
#include <unistd.h>

#include "driftty/os/file.h"
#include "support/suite.h"

enum { MAX_BYTES = 1 << 20 };

void text_file_write(const char *path, const char *text)
{
    struct error error;
    ck_require(file_save_with_folders(path, text, strlen(text), &error), "%s", error.text);
}

const char *text_file_read(const char *path)
{
    static struct buffer contents;
    struct error error;
    ck_require(file_read(path, MAX_BYTES, &contents, &error), "%s", error.text);
    return buffer_text(&contents);
}

const char *text_file_last_line(const char *path)
{
    const char *text = text_file_read(path), *last = "";
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        last = text;
    return last;
}

void run_together(int count, bool (*work)(int index))
{
    int barrier[2];
    ck_assert_int_eq(pipe(barrier), 0);
    for (int i = 0; i < count; i++) {
        const pid_t child = fork();
        ck_require(child >= 0, "cannot fork");
        if (child == 0) {
            char byte;
            close(barrier[1]);
            _exit(read(barrier[0], &byte, 1) == 0 && work(i) ? 0 : 1);
        }
    }
    close(barrier[0]);
    close(barrier[1]);
    for (int i = 0; i < count; i++) {
        int status = 0;
        ck_assert(wait(&status) > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0);
    }
}
