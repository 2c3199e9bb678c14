/* Files of public SSH keys, as people keep and send them: authorized_keys, a GitHub .keys page, a
 * .pub file, PuTTY's export, or a key that a mail has wrapped. */
#ifndef DRIFTTY_ARCADE_KEYS_H
#define DRIFTTY_ARCADE_KEYS_H

#include "driftty/base/buffer.h"

enum { KEYS_MAX_BYTES = 1 << 20 };

/* All that a key may do is open a terminal. */
#define KEYS_OPTIONS "restrict,pty"

/* Appends "KEYS_OPTIONS TYPE BASE64" on a line for each key. The file's own options and comments
 * are left out. It fails with the first fault, but the good keys are appended all the same. */
bool keys_read(const char *path, struct buffer *out, struct error *error);

#endif
