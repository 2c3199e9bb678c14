/* Decodes one whole character or escape sequence from a terminal into a key or a reply. */
#ifndef DRIFTTY_TERM_DECODE_H
#define DRIFTTY_TERM_DECODE_H

#include "driftty/term/key.h"

enum parsed_kind {
    PARSED_KEY,
    PARSED_STATUS,         /* the answer to ESC [ 5 n */
    PARSED_ATTRIBUTES,     /* the answer to ESC [ c */
    PARSED_KEYBOARD_FLAGS, /* the answer to ESC [ ? u: the kitty protocol is there */
    PARSED_MODE,           /* the answer to ESC [ ? MODE $ p */
    PARSED_CURSOR,         /* the answer to ESC [ 6 n */

    /* The parser keeps these to itself. */
    PARSED_NOTHING,
    PARSED_PASTE_START,
    PARSED_PASTE_END,
    PARSED_WIN32_TEXT, /* one character of some other input, in the key's `text` */
};

struct parsed {
    enum parsed_kind kind;
    struct key_event key;
    bool win32; /* the key came in win32-input-mode, where repeats look like presses */
    unsigned keyboard_flags;
    int column; /* of the cursor, from 0 */
    int mode;
    bool supported; /* whether that mode can be switched on */
};

/* `token` is one character or one sequence, and a NUL. */
struct parsed decode(const char *token);

#endif
