/* A log of capped size, for what cannot go on screen. Several programs may share it. It never
 * fails: where it cannot be written, the lines are dropped. */
#ifndef DRIFTTY_OS_LOG_H
#define DRIFTTY_OS_LOG_H

#include "driftty/base/error.h"

/* The older half goes when the file would grow past this. */
enum { LOG_MAX_BYTES = 256 * 1024 };

struct log;

/* The log in the XDG state folder. No file is made until there is a line to write. Never null. */
struct log *log_open(void);
/* Also gives standard error back. */
void log_close(struct log *log);
/* Empty when there is no home folder. */
const char *log_path(const struct log *log);

/* Adds one dated line, from any thread. A null log is ignored. */
void log_printf(const struct log *log, const char *format, ...) PRINTF_LIKE(2, 3);

/* From now until log_close, whatever a library writes to standard error goes to the log. */
void log_capture_stderr(struct log *log);

#endif
