/* Turns the bytes that a terminal sends into key events and replies. It is pure: the caller reads
 * the bytes and keeps the time. Any bytes are safe, split anywhere. */
#ifndef DRIFTTY_TERM_PARSER_H
#define DRIFTTY_TERM_PARSER_H

#include <stddef.h>

#include "driftty/term/key.h"

enum parsed_kind {
    PARSED_KEY,
    PARSED_STATUS,         /* the answer to ESC [ 5 n */
    PARSED_ATTRIBUTES,     /* the answer to ESC [ c */
    PARSED_KEYBOARD_FLAGS, /* the answer to ESC [ ? u: the kitty protocol is there */
    PARSED_MODE,           /* the answer to ESC [ ? MODE $ p */
    PARSED_CURSOR,         /* the answer to ESC [ 6 n */
    PARSED_LAST_COLOR,     /* the answer to ESC ] 4 ; 255 ; ?: the palette has a colour 255 */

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

enum { PARSER_SEQUENCE_SIZE = 64 };

/* Private: gathers bytes into whole characters and escape sequences. */
struct scanner {
    int state;
    int length, missing;
    char bytes[PARSER_SEQUENCE_SIZE];
};

/* Starts zeroed. The fields are private. */
struct parser {
    struct scanner outer;
    struct scanner inner; /* for sequences that win32-input-mode wraps byte by byte */
    bool pasting, after_line_break;
    uint32_t last_down; /* win32-input-mode does not mark repeats */
    double last_byte_at, last_paste_at;
};

/* Takes bytes that arrived at time `now` off the front, until they make something. False when they
 * are used up. Call it until then:
 *
 *     while (parser_next(&parser, &bytes, &size, now, &parsed)) ...
 *
 * With no bytes and `now` past the deadline, it gives up on what is unfinished, which is how a lone
 * ESC becomes the Escape key. */
bool parser_next(struct parser *parser, const char **bytes, size_t *size, double now,
                 struct parsed *parsed);
/* When to call parser_next even if no byte has come; INFINITY when nothing is unfinished. */
double parser_deadline(const struct parser *parser);

#endif
