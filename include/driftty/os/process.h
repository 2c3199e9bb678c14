/* This process's environment and threads, and running another program. */
#ifndef DRIFTTY_OS_PROCESS_H
#define DRIFTTY_OS_PROCESS_H

#include <pthread.h>
#include <stdbool.h>

struct process_output {
    char text[8192]; /* complaints included, and without the last line's end */
};

/* The value of an environment variable; empty if it is not set. */
const char *process_variable(const char *name);
/* Signals must wake the game's thread, so the new one, and those that it starts, take none. A fault
 * is still theirs, for the terminal to be restored. */
bool process_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/* Runs a program that is soon done and prints little, and says whether it succeeded. The words end
 * with a null. With a null `output`, it prints where we do. */
bool process_run(struct process_output *output, const char *const *words);

#define PROCESS_RUN(output, ...) process_run(output, (const char *const[]){__VA_ARGS__, NULL})

#endif
