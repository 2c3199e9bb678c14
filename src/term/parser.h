/* Turns the bytes that a terminal sends into key events and replies. It is pure: the caller reads
 * the bytes and keeps the time. Any bytes are safe, split anywhere. */
#ifndef DRIFTTY_TERM_PARSER_H
#define DRIFTTY_TERM_PARSER_H

#include <stddef.h>

#include "term/decode.h"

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
