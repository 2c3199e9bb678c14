#include "driftty/os/process.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driftty/base/scalar.h"

extern char **environ;

const char *process_variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

bool process_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (int i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static bool succeeds(const char *const *words, const posix_spawn_file_actions_t *actions)
{
    pid_t child;
    int status = 0;
    return posix_spawnp(&child, words[0], actions, NULL, (char *const *)words, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

/* The end of the pipe is not waited for, since the program may have passed it on to another. */
bool process_run(struct process_output *output, const char *const *words)
{
    if (!output)
        return succeeds(words, NULL);
    int ends[2];
    output->text[0] = '\0';
    if (pipe(ends) != 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    const bool done = succeeds(words, &actions);
    posix_spawn_file_actions_destroy(&actions);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    ssize_t size = read(ends[0], output->text, sizeof output->text - 1);
    while (size > 0 && strchr("\r\n", output->text[size - 1]))
        size--;
    output->text[size > 0 ? size : 0] = '\0';
    close(ends[0]);
    close(ends[1]);
    return done;
}
