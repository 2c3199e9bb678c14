#include "term/parser.h"

#include <math.h>
#include <string.h>

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"

#define LONE_ESCAPE_S 0.05
/* A sequence that has begun is no key of its own, so its rest is worth a longer wait. */
#define UNFINISHED_S 0.5
/* A paste whose end never comes must not swallow the keyboard. */
#define UNFINISHED_PASTE_S 1.0

enum { ESC = 0x1b, BELL = 0x07, X10_MOUSE_BYTES = 3 };

enum state { GROUND, CHARACTER, ESCAPE, CSI, SS3, COUNTED, STRING };

enum scan_result {
    MORE,
    WHOLE,
    WHOLE_BEFORE, /* the token ended before this byte, which has yet to be taken */
    BROKEN,       /* likewise, but it is junk */
};

static enum scan_result go(struct scanner *scanner, enum state state, int missing)
{
    scanner->state = (int)state;
    scanner->missing = missing;
    return MORE;
}

static enum scan_result begin_character(struct scanner *scanner, unsigned char byte)
{
    if (byte < 0xc2 || byte > 0xf4)
        return WHOLE;
    return go(scanner, CHARACTER, byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3);
}

static enum scan_result after_escape(struct scanner *scanner, unsigned char byte)
{
    /* Replies arrive all the time, so one may well come right after the Escape key. */
    if (byte < ' ')
        return WHOLE_BEFORE;
    if (byte == '[' || byte == 'O')
        return go(scanner, byte == '[' ? CSI : SS3, 0);
    if (strchr("P]X^_", byte))
        return go(scanner, STRING, 0);
    return byte == '\\' ? go(scanner, GROUND, 0) : begin_character(scanner, byte);
}

static enum scan_result within_sequence(struct scanner *scanner, unsigned char byte)
{
    if (byte < ' ' || byte > '~')
        return BROKEN;
    if (scanner->state == CSI && scanner->length == 2 && (byte == 'M' || byte == '['))
        return go(scanner, COUNTED, byte == 'M' ? X10_MOUSE_BYTES : 1);
    return byte >= '@' ? WHOLE : MORE;
}

static enum scan_result scan_byte(struct scanner *scanner, unsigned char byte)
{
    switch (scanner->state) {
    case GROUND:
        scanner->length = 0;
        return byte == ESC ? go(scanner, ESCAPE, 0) : begin_character(scanner, byte);
    case ESCAPE:
        return after_escape(scanner, byte);
    case CHARACTER:
        return (byte & 0xc0) != 0x80 ? BROKEN : --scanner->missing ? MORE : WHOLE;
    case COUNTED:
        return byte < ' ' ? BROKEN : --scanner->missing ? MORE : WHOLE;
    case STRING:
        return byte == BELL ? WHOLE : byte < ' ' ? BROKEN : MORE;
    default:
        return within_sequence(scanner, byte);
    }
}

static struct parsed finish(struct scanner *scanner, bool whole)
{
    static const char LAST_COLOR[] = "\033]4;255;rgb";
    const bool string = scanner->state == STRING;
    scanner->state = GROUND;
    if (string && scanner->length >= COUNT_OF(LAST_COLOR) &&
        memcmp(scanner->bytes, LAST_COLOR, strlen(LAST_COLOR)) == 0)
        return (struct parsed){.kind = PARSED_LAST_COLOR};
    if (string || !whole || scanner->length == PARSER_SEQUENCE_SIZE)
        return (struct parsed){.kind = PARSED_NOTHING};
    scanner->bytes[scanner->length] = '\0';
    return decode(scanner->bytes);
}

/* Returns whether the byte was taken; if not, offer it again. */
static bool scan(struct scanner *scanner, char byte, struct parsed *parsed)
{
    const enum scan_result scan_result = scan_byte(scanner, (unsigned char)byte);
    const bool taken = scan_result == MORE || scan_result == WHOLE;
    if (taken && scanner->length < PARSER_SEQUENCE_SIZE)
        scanner->bytes[scanner->length++] = byte;
    parsed->kind = PARSED_NOTHING;
    if (scan_result != MORE)
        *parsed = finish(scanner, scan_result != BROKEN);
    return taken;
}

static struct parsed unwrap(struct scanner *inner, uint32_t character)
{
    char bytes[TEXT_CHAR_SIZE];
    const size_t size = text_encode(character, bytes);
    struct parsed result = {.kind = PARSED_NOTHING};
    for (size_t i = 0; i < size;) {
        struct parsed parsed;
        i += scan(inner, bytes[i], &parsed);
        if (parsed.kind != PARSED_NOTHING)
            result = parsed;
    }
    return result;
}

static void mark_repeat(struct parser *parser, struct key_event *key)
{
    const bool same = key->code == parser->last_down;
    if (key->action == KEY_RELEASE) {
        parser->last_down = same ? CODE_NONE : parser->last_down;
    } else {
        key->action = same ? KEY_REPEAT : KEY_PRESS;
        parser->last_down = key->code;
    }
}

/* Releases and changes of focus pass through a paste, or a key would stay held. A tab, or a run of
 * line breaks such as CR LF, becomes one blank. */
static bool filter_paste(struct parser *parser, struct key_event *key, double now)
{
    if (key->action == KEY_RELEASE || key->kind == KEY_KIND_FOCUS_IN ||
        key->kind == KEY_KIND_FOCUS_OUT)
        return true;
    parser->last_paste_at = now;
    const bool line_break = key->code == CODE_ENTER;
    const bool blank = key->code == CODE_TAB || (line_break && !parser->after_line_break);
    parser->after_line_break = line_break;
    *key = (struct key_event){.kind = KEY_KIND_PASTE, .text = blank ? ' ' : key->text};
    return key->text != 0;
}

/* Returns whether there is something to hand to the caller. */
static bool interpret(struct parser *parser, struct parsed *parsed, double now)
{
    if (parsed->kind == PARSED_WIN32_TEXT)
        *parsed = unwrap(&parser->inner, parsed->key.text);
    if (parsed->kind == PARSED_KEY && parsed->win32)
        mark_repeat(parser, &parsed->key);
    if (parsed->kind == PARSED_PASTE_START || parsed->kind == PARSED_PASTE_END) {
        parser->pasting = parsed->kind == PARSED_PASTE_START;
        parser->after_line_break = false;
        parser->last_paste_at = now;
    }
    if (parsed->kind != PARSED_KEY)
        return parsed->kind < PARSED_NOTHING;
    if (parsed->key.kind == KEY_KIND_FOCUS_OUT)
        parser->last_down = CODE_NONE;
    parser->pasting &= now - parser->last_paste_at < UNFINISHED_PASTE_S;
    return !parser->pasting || filter_paste(parser, &parsed->key, now);
}

double parser_deadline(const struct parser *parser)
{
    const int state = parser->outer.state != GROUND ? parser->outer.state : parser->inner.state;
    if (state == GROUND)
        return INFINITY;
    return parser->last_byte_at + (state == ESCAPE ? LONE_ESCAPE_S : UNFINISHED_S);
}

bool parser_next(struct parser *parser, const char **bytes, size_t *size, double now,
                 struct parsed *parsed)
{
    while (*size > 0) {
        parser->last_byte_at = now;
        if (scan(&parser->outer, **bytes, parsed)) {
            ++*bytes;
            --*size;
        }
        if (interpret(parser, parsed, now))
            return true;
    }
    while (now >= parser_deadline(parser)) {
        struct scanner *scanner = parser->outer.state != GROUND ? &parser->outer : &parser->inner;
        *parsed = finish(scanner, scanner->state == ESCAPE);
        if (interpret(parser, parsed, now))
            return true;
    }
    return false;
}
