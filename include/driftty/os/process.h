/* Runs another program that is soon done and prints little. */
#ifndef DRIFTTY_OS_PROCESS_H
#define DRIFTTY_OS_PROCESS_H

#include <stdbool.h>

struct process_output {
    char text[8192]; /* complaints included, and without the last line's end */
};

/* Whether it succeeded. The words end with a null. With a null `output`, it prints where we do. */
bool process_run(struct process_output *output, const char *const *words);

#define PROCESS_RUN(output, ...) process_run(output, (const char *const[]){__VA_ARGS__, NULL})

#endif
