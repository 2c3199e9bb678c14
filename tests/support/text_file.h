/* Small files for a test to write and read, and work done by several processes at once. */
#ifndef DRIFTTY_TESTS_TEXT_FILE_H
#define DRIFTTY_TESTS_TEXT_FILE_H

#include <stdbool.h>

/* Makes the folders above it too. */
void text_file_write(const char *path, const char *text);
/* Lasts until the next call. */
const char *text_file_read(const char *path);
/* The same from the last whole line on, for a file that is being written; empty if there is none.
 */
const char *text_file_last_line(const char *path);

/* Runs work(0) to work(count - 1), each in a process of its own, all let go at one moment. Fails
 * the test unless they all return true. */
void run_together(int count, bool (*work)(int index));

#endif
