/* Prints results to standard output, and errors and warnings to standard error. */
#ifndef DRIFTTY_CLI_OUTPUT_H
#define DRIFTTY_CLI_OUTPUT_H

#include "cli/commands.h"
#include "driftty/base/buffer.h"
#include "driftty/replay/replay.h"

/* Writes the buffer out and empties it. It does not return if that fails: the program ends quietly
 * when the reader has gone, and with a message otherwise. */
void output_send(struct buffer *buffer);
/* The same, and frees the buffer. Returns STATUS_DONE. */
enum status output_finish(struct buffer *buffer);
/* For when another writer has standard output: a closed pipe still ends the program quietly. */
void output_exit_on_sigpipe(void);

/* Returns STATUS_FAILED. */
enum status output_error(const struct error *error);
/* Returns STATUS_USAGE. */
enum status output_usage_error(const char *text);
void output_warnings(const struct warnings *warnings);
void output_warn_if_cut(const struct replay *replay, const char *path);

#endif
