#include "driftty/os/log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/os/paths.h"
#include "driftty/os/process.h"

enum { LINE_SIZE = 1024, KEPT_BYTES = LOG_MAX_BYTES / 2 };

/* Standard error is caught in a pipe, not pointed at the file, so that the cap holds for it too. */
struct log {
    struct path path;
    int real_stderr; /* -1 unless it is captured */
    int pipe_out;
    pthread_t copier;
    atomic_bool releasing;
};

static bool has_space(int file, size_t size)
{
    return lseek(file, 0, SEEK_END) + (off_t)size <= LOG_MAX_BYTES;
}

static void drop_older_half(int file)
{
    char *kept = MEMORY_NEW(char, KEPT_BYTES);
    const ssize_t count = pread(file, kept, KEPT_BYTES, lseek(file, -KEPT_BYTES, SEEK_END));
    const char *cut = count > 0 ? memchr(kept, '\n', (size_t)count) : NULL;
    if (ftruncate(file, 0) == 0 && cut)
        (void)!write(file, cut + 1, (size_t)(kept + count - cut - 1));
    free(kept);
}

static void append(const struct log *log, const char *line)
{
    if (!paths_make_folder(paths_parent(log->path.text).text, NULL))
        return;
    const int file = open(log->path.text, O_RDWR | O_APPEND | O_CREAT | O_NONBLOCK | O_CLOEXEC,
                          S_IRUSR | S_IWUSR);
    if (file < 0)
        return;
    const size_t size = strlen(line);
    /* Whoever fails to get the lock can count on its holder to make space. Whoever gets it looks
     * again, since the last holder may just have done so. */
    if (!has_space(file, size) && flock(file, LOCK_EX | LOCK_NB) == 0 && !has_space(file, size))
        drop_older_half(file);
    (void)!write(file, line, size);
    close(file);
}

void log_printf(const struct log *log, const char *format, ...)
{
    if (!log)
        return;
    char message[LINE_SIZE], clean[LINE_SIZE], date[32] = "", line[LINE_SIZE + 64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_clean(clean, sizeof clean, message, LINE_SIZE);

    const time_t now = time(NULL);
    struct tm parts;
    if (gmtime_r(&now, &parts))
        strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", &parts);
    snprintf(line, sizeof line, "%s [%ld] %s\n", date, (long)getpid(), clean);
    append(log, line);
}

/* Runs until the NUL that log_close sends. The end of the pipe might never come, since a
 * library's child process can hold it open. */
static void *copy_stderr(void *argument)
{
    struct log *log = argument;
    char line[LINE_SIZE], block[LINE_SIZE];
    int length = 0;
    for (;;) {
        const ssize_t count = read(log->pipe_out, block, sizeof block);
        if (count == 0 || (count < 0 && errno != EINTR))
            return NULL;
        for (ssize_t i = 0; i < count; i++) {
            const bool ends = block[i] == '\n' || block[i] == '\0';
            if (!ends)
                line[length++] = block[i];
            if (length > 0 && (ends || length == LINE_SIZE - 1)) {
                log_printf(log, "%.*s", length, line);
                length = 0;
            }
            if (block[i] == '\0' && log->releasing)
                return NULL;
        }
    }
}

void log_capture_stderr(struct log *log)
{
    int ends[2];
    if (log->real_stderr >= 0 || fcntl(STDERR_FILENO, F_GETFD) < 0 || pipe(ends) != 0)
        return;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    log->pipe_out = ends[0];
    const int real = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (real >= 0 && process_start_thread(&log->copier, copy_stderr, log)) {
        log->real_stderr = real;
        dup2(ends[1], STDERR_FILENO);
    } else {
        close(ends[0]);
        if (real >= 0)
            close(real);
    }
    close(ends[1]);
}

struct log *log_open(void)
{
    struct log *log = MEMORY_NEW(struct log, 1);
    log->path = paths_user(PATH_STATE, "log");
    log->real_stderr = -1;
    return log;
}

void log_close(struct log *log)
{
    if (log && log->real_stderr >= 0) {
        log->releasing = true;
        (void)!write(STDERR_FILENO, "", 1);
        dup2(log->real_stderr, STDERR_FILENO);
        pthread_join(log->copier, NULL);
        close(log->pipe_out);
        close(log->real_stderr);
    }
    free(log);
}

const char *log_path(const struct log *log)
{
    return log->path.text;
}
