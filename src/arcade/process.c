#include "arcade/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { EXEC_FAILED = 127, READ_BYTES = 4096 };

struct path process_find(const char *name)
{
    if (strchr(name, '/'))
        return paths_absolute(name);
    const char *variable = getenv("PATH");
    struct buffer folders = {0};
    buffer_printf(&folders, "%s:/usr/local/sbin:/usr/sbin:/sbin", variable ? variable : "");
    char *rest = NULL;
    const char *folder = strtok_r(folders.data, ":", &rest);
    while (folder && access(paths_join(folder, name).text, X_OK) != 0)
        folder = strtok_r(NULL, ":", &rest);
    const struct path found = paths_absolute(paths_join(folder ? folder : "", name).text);
    buffer_free(&folders);
    return found;
}

pid_t process_start(const char *const *words, int *output)
{
    int ends[2];
    *output = -1;
    if (pipe(ends) != 0)
        return -1;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    const pid_t child = fork();
    if (child == 0) {
        setsid();
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execvp(words[0], (char *const *)words);
        _exit(EXEC_FAILED);
    }
    close(ends[1]);
    *output = ends[0];
    return child;
}

bool process_read(int descriptor, struct buffer *output)
{
    char bytes[READ_BYTES];
    const ssize_t size = read(descriptor, bytes, sizeof bytes);
    if (size > 0)
        buffer_add(output, bytes, (size_t)size);
    return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
}

bool process_run(const char *const *words, struct buffer *output)
{
    int descriptor, status = -1;
    const pid_t child = process_start(words, &descriptor);
    buffer_clear(output);
    while (process_read(descriptor, output))
        continue;
    close(descriptor);
    while (output->size > 0 && strchr("\r\n", output->data[output->size - 1]))
        output->data[--output->size] = '\0';
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}
