/* Finds and starts the other programs that an arcade needs. */
#ifndef DRIFTTY_ARCADE_PROCESS_H
#define DRIFTTY_ARCADE_PROCESS_H

#include <sys/types.h>

#include "driftty/base/buffer.h"
#include "driftty/os/paths.h"

/* The whole path of a program on the PATH or in an sbin folder; or empty. */
struct path process_find(const char *name);
/* The words end with a null. `output` is a pipe from its standard output and error. It is out of
 * reach of Ctrl-C, and on Linux it ends if this process is killed. Returns -1 on failure. */
pid_t process_start(const char *const *words, int *output);
/* Whether it succeeded. What it wrote replaces `output`, without the last line's end. */
bool process_run(const char *const *words, struct buffer *output);
/* Appends what one read gives. False at the end, or on failure. */
bool process_read(int descriptor, struct buffer *output);

#define PROCESS_RUN(output, ...) process_run((const char *const[]){__VA_ARGS__, NULL}, output)

#endif
