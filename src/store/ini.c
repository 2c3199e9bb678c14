/* inih parses the pairs and comments. It is given one line at a
 * time, so that every fault has a number. Read here is what it would lose: quoted values, the end
 * of a long line, and headings, which it cuts short and reports only with a key.
 *
 * Each name and value is decoded alone, since ini_set writes UTF-8 into a Windows-1252 file. */
#include "driftty/store/ini.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/store/encoding.h"

/* inih keeps room for a CR, an LF and a NUL. */
enum { INIH_LINE_LENGTH = INI_MAX_LINE - 3 };

struct reader {
    struct buffer line;   /* without its indent */
    struct buffer syntax; /* the line as inih is given it; see mask_line */
    int line_number;
    size_t line_start; /* offset into the decoded text */
    struct buffer section, key, value, doubtful_comment;
    ini_visitor *visit;
    void *context;
    size_t entry_end; /* in the line, of what has been reported */
    bool wants_comments, stopped;
};

/* Where a key stands, or would go, in the decoded text. */
struct key_position {
    const char *section, *key;
    size_t section_end;            /* of the section's last entry; 0 without the section */
    size_t value_start, value_end; /* 0 without the key */
};

/* Word processors curl the quotes, in UTF-8 or Windows-1252; web pages bring no-break spaces. */
static const struct {
    const char *open, *close;
} quotes[] = {{"\"", "\""},         {"'", "'"},       {"\u201c", "\u201d"},
              {"\u2018", "\u2019"}, {"\x93", "\x94"}, {"\x91", "\x92"}};
#define NO_BREAK_SPACE "\u00a0"

static size_t blank_size(const char *text)
{
    if (*text == ' ' || *text == '\t' || *text == '\f' || *text == '\v')
        return 1;
    return text_after(text, NO_BREAK_SPACE) ? strlen(NO_BREAK_SPACE) : 0;
}

/* Copies the line byte for byte in the syntax that inih knows: every blank is a space and every
 * comment sign a semicolon. The rest of what is not ASCII is hidden from the locale's isspace. */
static void mask_line(struct reader *reader)
{
    struct buffer *syntax = &reader->syntax;
    buffer_clear(syntax);
    buffer_add(syntax, reader->line.data, reader->line.size);
    for (char *at = syntax->data; at < syntax->data + syntax->size; at++) {
        memset(at, ' ', blank_size(at));
        if (*at == '#')
            *at = ';';
        else if ((uint8_t)*at > '~')
            *at = '?';
    }
    while (syntax->size > 0 && syntax->data[syntax->size - 1] == ' ')
        syntax->data[--syntax->size] = '\0';
}

static size_t skip_blanks(const struct reader *reader, size_t at)
{
    return at + strspn(reader->syntax.data + at, " ");
}

static bool only_comment_follows(const struct reader *reader, size_t at)
{
    const char next = reader->syntax.data[skip_blanks(reader, at)];
    return next == '\0' || next == ';';
}

/* Where the text from `start` on ends, without its comment and the blanks before that. */
static size_t end_before_comment(const struct reader *reader, size_t start)
{
    const char *syntax = reader->syntax.data, *comment = strstr(syntax + start, " ;");
    size_t end = comment ? (size_t)(comment - syntax) : reader->syntax.size;
    while (end > start && syntax[end - 1] == ' ')
        end--;
    return end;
}

/* Copies that part of the line, and returns it as UTF-8. */
static const char *copy_part(const struct reader *reader, struct buffer *to, size_t start,
                             size_t end)
{
    buffer_clear(to);
    buffer_add(to, reader->line.data + start, end - start);
    return encoding_decode_legacy(to);
}

static void report(struct reader *reader, enum ini_kind kind, const char *value, size_t start,
                   size_t end)
{
    const struct ini_entry entry = {
        .kind = kind,
        .line = reader->line_number,
        .section = buffer_text(&reader->section),
        .key = kind == INI_PAIR ? buffer_text(&reader->key) : "",
        .value = value,
        .doubtful_comment = buffer_text(&reader->doubtful_comment),
        .value_start = reader->line_start + start,
        .value_end = reader->line_start + end,
        .line_end = reader->line_start + reader->line.size,
    };
    reader->entry_end = end;
    reader->stopped = reader->stopped || !reader->visit(reader->context, &entry);
}

static void report_fault(struct reader *reader, const char *cause)
{
    report(reader, INI_FAULT, cause, 0, reader->syntax.size);
}

/* A faulty heading still starts its section, so that the keys below do not join the one above. */
static void read_heading(struct reader *reader)
{
    const char *syntax = reader->syntax.data, *close = strchr(syntax, ']');
    const size_t end = close ? (size_t)(close - syntax) : end_before_comment(reader, 0);
    buffer_clear(&reader->section);
    for (size_t at = skip_blanks(reader, 1); at < end;) {
        const size_t length = strcspn(syntax + at, " ]");
        buffer_add_text(&reader->section, reader->section.size > 0 ? " " : "");
        buffer_add(&reader->section, reader->line.data + at, length);
        at = skip_blanks(reader, at + length);
    }
    encoding_decode_legacy(&reader->section);

    if (!close)
        report_fault(reader, "this heading has no closing ]");
    else if (!only_comment_follows(reader, end + 1))
        report_fault(reader, "there is text after the ]; put it on a line of its own");
    report(reader, INI_SECTION, "", 0, close ? end + 1 : end);
}

/* Appends the text up to its closing quote, and returns what follows that, or null. */
static const char *unquote(struct buffer *out, const char *text, const char *close)
{
    for (const char *quote = strstr(text, close); quote; quote = strstr(text, close)) {
        buffer_add(out, text, (size_t)(quote - text));
        text = quote + strlen(close);
        if (!text_after(text, close))
            return text;
        buffer_add_text(out, close);
        text += strlen(close);
    }
    return NULL;
}

/* False for a value that is not in quotes, though it may start with one. */
static bool read_quoted(struct reader *reader, size_t start)
{
    const char *line = reader->line.data;
    for (int i = 0; i < COUNT_OF(quotes); i++) {
        if (!text_after(line + start, quotes[i].open))
            continue;
        buffer_clear(&reader->value);
        const char *after =
            unquote(&reader->value, line + start + strlen(quotes[i].open), quotes[i].close);
        if (after && only_comment_follows(reader, (size_t)(after - line))) {
            report(reader, INI_PAIR, encoding_decode_legacy(&reader->value), start,
                   (size_t)(after - line));
            return true;
        }
        if (!after && line[start] == '"' && start + 1 < reader->syntax.size) {
            report_fault(reader, "this value has no closing quote");
            return true;
        }
    }
    return false;
}

/* Doubtful are a comment sign alone, which may name a key, and one that starts a word: a "#"
 * anywhere, or either sign in place of the whole value. */
static void find_doubtful_comment(struct reader *reader, size_t value_end)
{
    const size_t sign = skip_blanks(reader, value_end), size = reader->syntax.size - sign;
    const bool starts_word = size > 1 && reader->syntax.data[sign + 1] != ' ';
    if (size == 1 || (starts_word && (reader->line.data[sign] == '#' || reader->value.size == 0)))
        copy_part(reader, &reader->doubtful_comment, sign, sign + size);
}

/* inih has parsed the masked line, so its name and value give lengths in the real one. */
static int take_pair(void *user, const char *section, const char *name, const char *value)
{
    (void)section;
    struct reader *reader = user;
    if (!name || !*name || !value)
        return 0;
    copy_part(reader, &reader->key, 0, strlen(name));
    const size_t start = skip_blanks(reader, skip_blanks(reader, strlen(name)) + 1);
    if (read_quoted(reader, start))
        return 1;

    size_t end = start + strlen(value);
    /* A comment sign alone is a value: it may name a key to press. */
    if (reader->syntax.data[start] == ';')
        end = end_before_comment(reader, start) == start + 1 ? start + 1 : start;
    else if (reader->syntax.size > INIH_LINE_LENGTH)
        end = end_before_comment(reader, start);
    const char *text = copy_part(reader, &reader->value, start, end);
    find_doubtful_comment(reader, end);
    report(reader, INI_PAIR, text, start, end);
    return 1;
}

static void read_line(struct reader *reader)
{
    mask_line(reader);
    reader->entry_end = 0;
    buffer_clear(&reader->doubtful_comment);
    char head[INIH_LINE_LENGTH + 1];
    snprintf(head, sizeof head, "%.*s", INIH_LINE_LENGTH, reader->syntax.data);
    if (head[0] != ';' && strlen(reader->line.data) < reader->line.size)
        report_fault(reader, "this line holds a NUL byte; the file should be plain text");
    else if (head[0] == '[')
        read_heading(reader);
    else if (ini_parse_string(head, take_pair, reader) != 0)
        report_fault(reader, "expected key = value, a [section] or a ; comment");
    const size_t sign = skip_blanks(reader, reader->entry_end), end = reader->syntax.size;
    if (reader->wants_comments && reader->syntax.data[sign] == ';')
        report(reader, INI_COMMENT, copy_part(reader, &reader->value, sign, end), sign, end);
}

static bool read_bytes(const void *bytes, size_t size, struct reader reader)
{
    struct buffer decoded = {0};
    buffer_add(&decoded, bytes, size);
    encoding_decode_utf16(&decoded);
    const char *text = buffer_text(&decoded);
    size_t at = text_after(text, ENCODING_BYTE_ORDER_MARK) ? strlen(ENCODING_BYTE_ORDER_MARK) : 0;
    while (at < decoded.size && !reader.stopped) {
        while (blank_size(text + at))
            at += blank_size(text + at);
        reader.line_number++;
        reader.line_start = at;
        while (at < decoded.size && text[at] != '\n' && text[at] != '\r')
            at++;
        buffer_clear(&reader.line);
        buffer_add(&reader.line, text + reader.line_start, at - reader.line_start);
        if (reader.line.size > 0)
            read_line(&reader);
        at += text_after(text + at, "\r\n") ? 2 : 1;
    }
    buffer_free(&decoded);
    buffer_free(&reader.line);
    buffer_free(&reader.syntax);
    buffer_free(&reader.section);
    buffer_free(&reader.key);
    buffer_free(&reader.value);
    buffer_free(&reader.doubtful_comment);
    return !reader.stopped;
}

bool ini_read(const void *bytes, size_t size, ini_visitor *visit, void *context)
{
    return read_bytes(bytes, size, (struct reader){.visit = visit, .context = context});
}

bool ini_read_with_comments(const void *bytes, size_t size, ini_visitor *visit, void *context)
{
    return read_bytes(bytes, size,
                      (struct reader){.visit = visit, .context = context, .wants_comments = true});
}

void ini_warn_of_comment(const struct ini_entry *entry, const char *file, struct warnings *warnings)
{
    if (entry->doubtful_comment[0])
        error_at(warnings_add(warnings), file, entry->line,
                 "\"%.40s\" is read as a comment; if it belongs to %s, put the value in quotes",
                 entry->doubtful_comment, entry->key);
}

static bool needs_quotes(const char *text)
{
    const size_t length = strlen(text);
    for (size_t i = 0; i < length; i++)
        if (text[i] < ' ' || text[i] > '~' || strchr("\"';#", text[i]))
            return true;
    return length == 0 || text[0] == ' ' || text[length - 1] == ' ';
}

static void add_value(struct buffer *out, const char *text, bool quoted)
{
    buffer_add_text(out, quoted ? "\"" : "");
    for (; *text; text++) {
        if (*text == '"')
            buffer_add_char(out, '"');
        buffer_add_char(out, (char)(*text == '\n' || *text == '\r' ? ' ' : *text));
    }
    buffer_add_text(out, quoted ? "\"" : "");
}

void ini_add_pair(struct buffer *out, const char *key, const char *value)
{
    buffer_printf(out, "%s = ", key);
    add_value(out, value, needs_quotes(value));
    buffer_add_char(out, '\n');
}

void ini_add_quoted(struct buffer *out, const char *key, const char *value)
{
    buffer_printf(out, "%s = ", key);
    add_value(out, value, true);
    buffer_add_char(out, '\n');
}

/* Of a repeated key the last counts, so that is the one to change. */
static bool find_key(void *context, const struct ini_entry *entry)
{
    struct key_position *position = context;
    if (!text_same(entry->section, position->section))
        return true;
    position->section_end = entry->line_end;
    if (entry->kind == INI_PAIR && text_same(entry->key, position->key)) {
        position->value_start = entry->value_start;
        position->value_end = entry->value_end;
    }
    return true;
}

static const char *line_break_of(const char *text)
{
    const char *first = text + strcspn(text, "\r\n");
    return first[0] != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

static void replace_value(struct buffer *out, const char *text, const struct key_position *position,
                          const char *value)
{
    buffer_add(out, text, position->value_start);
    const bool was_empty = position->value_start == position->value_end;
    if (was_empty && strchr("=:", text[position->value_start - 1]))
        buffer_add_char(out, ' ');
    add_value(out, value, needs_quotes(value));
    if (text[position->value_end] == ';' || text[position->value_end] == '#')
        buffer_add_char(out, ' ');
}

static void start_section(struct buffer *out, const char *section, const char *line_break)
{
    const bool first = out->size == 0 || (out->size == strlen(ENCODING_BYTE_ORDER_MARK) &&
                                          text_after(out->data, ENCODING_BYTE_ORDER_MARK));
    if (!first && !strchr("\r\n", out->data[out->size - 1]))
        buffer_add_text(out, line_break);
    buffer_printf(out, "%s[%s]", first ? "" : line_break, section);
}

void ini_set(struct buffer *file, const char *section, const char *key, const char *value)
{
    struct key_position position = {.section = section, .key = key};
    ini_read(file->data, file->size, find_key, &position);
    const char *utf16 = encoding_decode_utf16(file);

    struct buffer changed = {0};
    const char *text = buffer_text(file), *line_break = line_break_of(text);
    size_t rest = position.value_end;
    if (rest > 0) {
        replace_value(&changed, text, &position, value);
    } else {
        rest = position.section_end ? position.section_end : file->size;
        buffer_add(&changed, text, rest);
        if (!position.section_end)
            start_section(&changed, section, line_break);
        buffer_printf(&changed, "%s%s = ", line_break, key);
        add_value(&changed, value, needs_quotes(value));
        if (rest == file->size)
            buffer_add_text(&changed, line_break);
    }
    buffer_add(&changed, text + rest, file->size - rest);

    if (utf16)
        encoding_convert(&changed, "UTF-8", utf16);
    buffer_free(file);
    *file = changed;
}
