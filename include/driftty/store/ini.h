/* Reads INI text as people and their editors really write it, and changes one key in place.
 *
 * Lines of any length end in LF, CRLF or CR, and may be indented. The text is UTF-8, UTF-16 or
 * Windows-1252. A comment starts with ; or # at the start of a line or after a blank. Quotes keep a
 * value's blanks and comment signs; a quote inside them is doubled, and there is no other escape.
 */
#ifndef DRIFTTY_STORE_INI_H
#define DRIFTTY_STORE_INI_H

#include "driftty/base/buffer.h"

enum ini_kind {
    INI_SECTION, /* a [heading], whether or not keys follow */
    INI_PAIR,
    INI_FAULT,   /* a line that is neither; `value` says what is wrong and what would be right */
    INI_COMMENT, /* `value` is all of it, sign included; it follows the entry of its line */
};

/* The strings are trimmed UTF-8, never null, and last until the visitor returns. Names keep their
 * letter case: compare them with text_same. */
struct ini_entry {
    enum ini_kind kind;
    int line;            /* from 1 */
    const char *section; /* empty before the first heading; inner blanks are reduced to one */
    const char *key;
    const char *value; /* without its quotes and comment */
    /* A comment that may have been meant as part of the value, as in "#1 Fan"; or else empty. */
    const char *doubtful_comment;
    /* Offsets into the decoded text: the value as written, and the end of its line. */
    size_t value_start, value_end, line_end;
};

/* Returns false to stop the reading. */
typedef bool ini_visitor(void *context, const struct ini_entry *entry);

/* Visits the entries in order, carrying on past faults. False when the visitor stopped it. */
bool ini_read(const void *bytes, size_t size, ini_visitor *visit, void *context);
/* The same, and only this one visits comments. */
bool ini_read_with_comments(const void *bytes, size_t size, ini_visitor *visit, void *context);

/* For a value that can be any text: warns of its doubtful comment, if it has one. */
void ini_warn_of_comment(const struct ini_entry *entry, const char *file,
                         struct warnings *warnings);

/* Appends a line that reads back as that pair. A line break in the value becomes a blank. */
void ini_add_pair(struct buffer *out, const char *key, const char *value);
/* The same, with the value in quotes even where it needs none. */
void ini_add_quoted(struct buffer *out, const char *key, const char *value);

/* Gives the key this value, adding the key and its section where they are missing. Every other
 * byte of the file stays, and new lines follow its line ends. They are UTF-16 in a UTF-16 file, and
 * else UTF-8. */
void ini_set(struct buffer *file, const char *section, const char *key, const char *value);

#endif
