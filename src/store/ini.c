/* inih recognises the pairs. It cuts long lines and headings, joins indented lines and passes over
 * faults, so it is fed one trimmed line at a time, and values are taken from the whole line. */
#include "driftty/store/ini.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>

#include "driftty/base/scalar.h"
#include "driftty/store/ini_encoding.h"

struct span {
    const char *start, *end;
};

struct reader {
    struct span text;
    const char *next;
    struct span line; /* trimmed */
    const char *line_end;
    int line_number;
    bool unanswered; /* inih has the line and has not called it a pair */
    bool stopped;
    struct buffer section, key, value;
    ini_visitor *visit;
    void *context;
};

/* Word processors curl the quotes, and web pages bring no-break spaces. */
static const struct {
    const char *open, *close;
} quotes[] = {{"\"", "\""}, {"'", "'"}, {"\u201c", "\u201d"}, {"\u2018", "\u2019"}};
static const char no_break_space[] = "\u00a0";

static bool starts_with(struct span span, const char *prefix)
{
    const size_t length = strlen(prefix);
    return (size_t)(span.end - span.start) >= length && !memcmp(span.start, prefix, length);
}

static size_t blank_size(struct span span)
{
    if (span.start < span.end && *span.start && strchr(" \t\f\v", *span.start))
        return 1;
    return starts_with(span, no_break_space) ? strlen(no_break_space) : 0;
}

static struct span trim(struct span span)
{
    while (blank_size(span))
        span.start += blank_size(span);
    const char *end = span.start;
    for (struct span rest = span; rest.start < rest.end;) {
        const size_t blank = blank_size(rest);
        rest.start += blank ? blank : 1;
        if (!blank)
            end = rest.start;
    }
    return (struct span){span.start, end};
}

static bool is_comment_sign(char c)
{
    return c == ';' || c == '#';
}

static bool says_nothing(struct span span)
{
    span = trim(span);
    return span.start == span.end || is_comment_sign(*span.start);
}

static struct span without_comment(struct span span)
{
    for (struct span rest = span; rest.start < rest.end; rest.start++) {
        const char *after = rest.start + blank_size(rest);
        if (after > rest.start && after < rest.end && is_comment_sign(*after))
            return trim((struct span){span.start, rest.start});
    }
    return span;
}

static void add_span(struct buffer *out, struct span span)
{
    ini_add_repaired(out, span.start, (size_t)(span.end - span.start));
}

static void report(struct reader *reader, enum ini_kind kind, const char *value,
                   struct span written)
{
    const struct ini_entry entry = {
        .kind = kind,
        .line = reader->line_number,
        .section = buffer_text(&reader->section),
        .key = kind == INI_PAIR ? buffer_text(&reader->key) : "",
        .value = value,
        .value_start = (size_t)(written.start - reader->text.start),
        .value_end = (size_t)(written.end - reader->text.start),
        .line_end = (size_t)(reader->line_end - reader->text.start),
    };
    reader->stopped = reader->stopped || !reader->visit(reader->context, &entry);
}

static void report_fault(struct reader *reader, const char *cause)
{
    report(reader, INI_FAULT, cause, reader->line);
}

/* A faulty heading still starts its section, so that the keys below do not join the one above. */
static void read_heading(struct reader *reader)
{
    const struct span line = reader->line;
    const char *close = memchr(line.start, ']', (size_t)(line.end - line.start));
    struct span name =
        trim((struct span){line.start + 1, close ? close : without_comment(line).end});

    buffer_clear(&reader->section);
    while (name.start < name.end) {
        struct span word = {name.start, name.start};
        for (; name.start < name.end && !blank_size(name); name.start++)
            word.end++;
        add_span(&reader->section, word);
        if (name.start < name.end)
            buffer_add_char(&reader->section, ' ');
        while (blank_size(name))
            name.start += blank_size(name);
    }

    if (!close)
        report_fault(reader, "this heading has no closing ]");
    else if (!says_nothing((struct span){close + 1, line.end}))
        report_fault(reader, "there is text after the ]; put it on a line of its own");
    report(reader, INI_SECTION, "", line);
}

/* Appends what lies between the quotes, and returns the place after them, or null. */
static const char *unquote(struct buffer *out, struct span inside, const char *close)
{
    const size_t length = strlen(close);
    const char *from = inside.start;
    while (inside.start < inside.end) {
        if (!starts_with(inside, close)) {
            inside.start++;
            continue;
        }
        add_span(out, (struct span){from, inside.start});
        inside.start += length;
        if (!starts_with(inside, close))
            return inside.start;
        from = inside.start;
        inside.start += length;
    }
    return NULL;
}

/* A comment sign alone is a value: it may name a key to press. */
static struct span bare_value(struct span text)
{
    const struct span value = without_comment(text);
    if (value.end - value.start > 1 && is_comment_sign(*value.start))
        return (struct span){value.start, value.start};
    return value;
}

static void read_value(struct reader *reader, struct span text)
{
    for (int i = 0; i < COUNT_OF(quotes); i++) {
        if (!starts_with(text, quotes[i].open))
            continue;
        const struct span inside = {text.start + strlen(quotes[i].open), text.end};
        buffer_clear(&reader->value);
        const char *after = unquote(&reader->value, inside, quotes[i].close);
        if (after && says_nothing((struct span){after, text.end})) {
            report(reader, INI_PAIR, buffer_text(&reader->value), (struct span){text.start, after});
            return;
        }
        if (!after && *text.start == '"' && inside.start < inside.end) {
            report_fault(reader, "this value has no closing quote");
            return;
        }
    }
    buffer_clear(&reader->value);
    add_span(&reader->value, bare_value(text));
    report(reader, INI_PAIR, buffer_text(&reader->value), bare_value(text));
}

static int take_pair(void *user, const char *section, const char *name, const char *value)
{
    (void)section;
    struct reader *reader = user;
    if (!name || !*name || !value)
        return 1;
    reader->unanswered = false;
    buffer_clear(&reader->key);
    add_span(&reader->key, trim((struct span){name, name + strlen(name)}));
    const char *sign = reader->line.start + strcspn(reader->line.start, "=:");
    read_value(reader, trim((struct span){sign + 1, reader->line.end}));
    return 1;
}

static void advance(struct reader *reader)
{
    const char *start = reader->next, *end = start;
    while (end < reader->text.end && *end != '\n' && *end != '\r')
        end++;
    reader->line = trim((struct span){start, end});
    reader->line_end = end;
    reader->line_number++;
    if (starts_with((struct span){end, reader->text.end}, "\r\n"))
        end++;
    reader->next = end < reader->text.end ? end + 1 : end;
}

static char *give_line(char *out, int size, void *stream)
{
    struct reader *reader = stream;
    if (reader->unanswered)
        report_fault(reader, "expected key = value, a [section] or a ; comment");
    reader->unanswered = false;

    while (!reader->stopped && reader->next < reader->text.end) {
        advance(reader);
        const size_t length = (size_t)(reader->line.end - reader->line.start);
        if (says_nothing(reader->line))
            continue;
        if (memchr(reader->line.start, '\0', length)) {
            report_fault(reader, "this line holds a NUL byte; the file should be plain text");
        } else if (*reader->line.start == '[') {
            read_heading(reader);
        } else {
            /* Short of the limit, or newer releases of inih would ask for the rest of it. */
            const int kept = length < (size_t)size - 3 ? (int)length : size - 3;
            snprintf(out, (size_t)size, "%.*s\n", kept, reader->line.start);
            reader->unanswered = true;
            return out;
        }
    }
    return NULL;
}

bool ini_read(const void *bytes, size_t size, ini_visitor *visit, void *context)
{
    struct buffer text = {0};
    ini_decode(&text, bytes, size);
    const char *start = buffer_text(&text);
    struct reader reader = {
        .text = {start, start + text.size}, .next = start, .visit = visit, .context = context};
    ini_parse_stream(give_line, &reader, take_pair, &reader);
    buffer_free(&reader.section);
    buffer_free(&reader.key);
    buffer_free(&reader.value);
    buffer_free(&text);
    return !reader.stopped;
}
