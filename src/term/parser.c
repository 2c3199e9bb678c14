#include "term/parser.h"

#include <string.h>

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"

#define LONE_ESCAPE_S 0.05
/* A sequence that has begun is no key of its own, so its rest is worth a longer wait. */
#define UNFINISHED_S 0.5
/* A paste whose end never comes must not swallow the keyboard. */
#define UNFINISHED_PASTE_S 1.0

enum { ESC = 0x1b, BELL = 0x07, X10_MOUSE_BYTES = 3 };
enum { MAX_FIELDS = 6, MAX_PARTS = 3, MAX_CHARACTER = 0x10ffff };
enum { KITTY_CAPS_LOCK = 64, KITTY_FIRST_SPECIAL = 57344, KITTY_LAST_SPECIAL = 63743 };
enum { KITTY_KEYPAD_0 = 57399, TILDE_OTHER_KEY = 27, TILDE_PASTE = 200, TILDE_PASTE_END = 201 };
enum { MOUSE_BUTTON = 3, MOUSE_MODIFIER_SHIFT = 2, MOUSE_MOVED = 32, MOUSE_WHEEL = 64 };
enum { MOUSE_EXTRA = 128, MOUSE_X10_OFFSET = 32 };
enum { WIN32_ALT = 3, WIN32_CONTROL = 12, WIN32_SHIFT = 16, WIN32_F1 = 0x70 };

/* ESC [ MARKER 1:2;3 INTERMEDIATE FINAL. A number that is left out is 0. */
struct csi {
    char marker, intermediate, final;
    uint32_t field[MAX_FIELDS][MAX_PARTS];
};

/* These tables give a key's code by its number in one protocol. */
#define LOOK_UP(table, number) ((number) < (uint32_t)COUNT_OF(table) ? (table)[number] : CODE_NONE)
#define FUNCTION_KEY(number) (CODE_F1 - 1 + (number))

/* F3 and Enter come so only after ESC O. After ESC [, R and M are a cursor report and a mouse. */
/* clang-format off */
static const uint32_t FINALS[] = {
    ['A'] = CODE_UP, CODE_DOWN, CODE_RIGHT, CODE_LEFT, ['F'] = CODE_END, ['H'] = CODE_HOME,
    ['M'] = CODE_ENTER, ['P'] = FUNCTION_KEY(1), FUNCTION_KEY(2), FUNCTION_KEY(3), FUNCTION_KEY(4)};

static const uint32_t TILDES[] = {
    [1] = CODE_HOME, CODE_INSERT, CODE_DELETE, CODE_END, CODE_PAGE_UP, CODE_PAGE_DOWN,
    [7] = CODE_HOME, CODE_END,
    [11] = FUNCTION_KEY(1), FUNCTION_KEY(2), FUNCTION_KEY(3), FUNCTION_KEY(4), FUNCTION_KEY(5),
    [17] = FUNCTION_KEY(6), FUNCTION_KEY(7), FUNCTION_KEY(8), FUNCTION_KEY(9), FUNCTION_KEY(10),
    [23] = FUNCTION_KEY(11), FUNCTION_KEY(12)};

/* The keypad, and the left and right modifiers, counted from KITTY_KEYPAD_0. */
static const uint32_t KITTY_SPECIALS[] = {
    '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '.', '/', '*', '-', '+', CODE_ENTER, '=',
    [18] = CODE_LEFT, CODE_RIGHT, CODE_UP, CODE_DOWN, CODE_PAGE_UP, CODE_PAGE_DOWN,
    [24] = CODE_HOME, CODE_END, CODE_INSERT, CODE_DELETE,
    [42] = CODE_SHIFT, CODE_CONTROL, CODE_ALT,
    [48] = CODE_SHIFT, CODE_CONTROL, CODE_ALT};

/* Those of Windows, but for the letters, the top row's digits and the function keys. */
static const uint32_t VIRTUAL_KEYS[] = {
    [0x08] = CODE_BACKSPACE, CODE_TAB, [0x0d] = CODE_ENTER, [0x1b] = CODE_ESCAPE,
    [0x10] = CODE_SHIFT, CODE_CONTROL, CODE_ALT,
    [0x20] = CODE_SPACE, CODE_PAGE_UP, CODE_PAGE_DOWN, CODE_END, CODE_HOME,
    [0x25] = CODE_LEFT, CODE_UP, CODE_RIGHT, CODE_DOWN, [0x2d] = CODE_INSERT, CODE_DELETE,
    [0x60] = '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '*', '+', [0x6d] = '-', '.', '/',
    [0xba] = ';', '=', ',', '-', '.', '/', '`', [0xdb] = '[', '\\', ']', '\'', [0xe2] = '<'};
/* clang-format on */

static struct parsed only(enum parsed_kind kind)
{
    return (struct parsed){.kind = kind};
}

static bool is_printable(uint32_t c)
{
    const bool surrogate = c >= 0xd800 && c <= 0xdfff;
    return c <= MAX_CHARACTER && !surrogate && c != TEXT_REPLACEMENT && text_char_width(c) >= 0;
}

static struct parsed key(uint32_t code, uint32_t text, unsigned modifiers)
{
    const bool types = is_printable(text) && (modifiers & ~(unsigned)MODIFIER_SHIFT) == 0;
    return (struct parsed){.kind = code ? PARSED_KEY : PARSED_NOTHING,
                           .key = {.code = code, .text = types ? text : 0, .modifiers = modifiers}};
}

static struct parsed decode_character(uint32_t c, unsigned modifiers)
{
    if (c == '\r' || c == '\n')
        return key(CODE_ENTER, 0, modifiers);
    if (c == '\b' || c == CODE_BACKSPACE)
        return key(CODE_BACKSPACE, 0, modifiers);
    if (c == CODE_TAB || c == CODE_ESCAPE)
        return key(c, 0, modifiers);
    if (c < ' ')
        return key(c ? key_code_of(c + '@') : CODE_SPACE, 0, modifiers | MODIFIER_CONTROL);
    if (!is_printable(c))
        return only(PARSED_NOTHING);
    return key(key_code_of(c), c, modifiers | (c >= 'A' && c <= 'Z' ? MODIFIER_SHIFT : 0));
}

static bool read_csi(const char *text, struct csi *csi)
{
    if (*text >= '<' && *text <= '?')
        csi->marker = *text++;
    for (int field = 0, part = 0; *text >= '0' && *text <= ';'; text++) {
        if (*text == ';') {
            field++;
            part = 0;
        } else if (*text == ':') {
            part++;
        } else if (field < MAX_FIELDS && part < MAX_PARTS) {
            uint32_t *number = &csi->field[field][part];
            *number = *number * 10 + (uint32_t)(*text - '0');
            if (*number > MAX_CHARACTER)
                return false;
        }
    }
    if (*text >= ' ' && *text <= '/')
        csi->intermediate = *text++;
    csi->final = *text;
    return text[0] && !text[1];
}

/* The second field is one more than the modifier bits, and then maybe press, repeat or release. */
static unsigned modifier_bits(const struct csi *csi)
{
    return csi->field[1][0] ? csi->field[1][0] - 1 : 0;
}

static struct parsed csi_key(const struct csi *csi, uint32_t code, uint32_t text)
{
    const unsigned known = MODIFIER_SHIFT | MODIFIER_ALT | MODIFIER_CONTROL | MODIFIER_SUPER;
    const uint32_t action = csi->field[1][1];
    struct parsed parsed = key(code, text, modifier_bits(csi) & known);
    parsed.key.action = action == 3 ? KEY_RELEASE : action == 2 ? KEY_REPEAT : KEY_PRESS;
    return parsed;
}

static uint32_t kitty_text(const struct csi *csi)
{
    const uint32_t plain = csi->field[0][0], shifted = csi->field[0][1];
    const bool shift = modifier_bits(csi) & MODIFIER_SHIFT;
    const bool caps_lock = modifier_bits(csi) & KITTY_CAPS_LOCK;
    if (csi->field[2][0])
        return csi->field[2][0];
    if (plain >= 'a' && plain <= 'z')
        return shift != caps_lock ? plain - 'a' + 'A' : plain;
    return shift && shifted ? shifted : plain;
}

static struct parsed decode_kitty(const struct csi *csi)
{
    const uint32_t number = csi->field[0][0], base = csi->field[0][2];
    if (number >= KITTY_FIRST_SPECIAL && number <= KITTY_LAST_SPECIAL) {
        const uint32_t code = LOOK_UP(KITTY_SPECIALS, number - KITTY_KEYPAD_0);
        return csi_key(csi, code, code);
    }
    if (number == 0)
        return only(PARSED_NOTHING);
    /* Hints and Ctrl-C name a key by its letter, wherever a Latin layout puts that. */
    const bool latin = number >= 'a' && number <= 'z';
    const uint32_t character = base && !latin ? base : number;
    return csi_key(csi, decode_character(character, 0).key.code, kitty_text(csi));
}

static struct parsed decode_tilde(const struct csi *csi)
{
    const uint32_t number = csi->field[0][0], other = csi->field[2][0];
    if (number == TILDE_PASTE || number == TILDE_PASTE_END)
        return only(number == TILDE_PASTE ? PARSED_PASTE_START : PARSED_PASTE_END);
    if (number == TILDE_OTHER_KEY && other)
        return csi_key(csi, decode_character(other, 0).key.code, other);
    return csi_key(csi, LOOK_UP(TILDES, number), 0);
}

static uint32_t win32_code(uint32_t virtual_key)
{
    if ((virtual_key >= '0' && virtual_key <= '9') || (virtual_key >= 'A' && virtual_key <= 'Z'))
        return key_code_of(virtual_key);
    if (virtual_key - WIN32_F1 <= CODE_F12 - CODE_F1)
        return CODE_F1 + virtual_key - WIN32_F1;
    return LOOK_UP(VIRTUAL_KEYS, virtual_key);
}

/* Virtual key; scan code; character; down; control keys; repeat count. */
static struct parsed decode_win32(const struct csi *csi)
{
    const uint32_t virtual_key = csi->field[0][0], text = csi->field[2][0];
    const uint32_t down = csi->field[3][0], held = csi->field[4][0];
    if (virtual_key == 0)
        return (struct parsed){.kind = down && text ? PARSED_WIN32_TEXT : PARSED_NOTHING,
                               .key.text = text};
    unsigned modifiers = held & WIN32_SHIFT ? MODIFIER_SHIFT : 0;
    const bool alt_graph = (held & WIN32_ALT) && (held & WIN32_CONTROL) && is_printable(text);
    if (!alt_graph)
        modifiers |=
            (held & WIN32_ALT ? MODIFIER_ALT : 0U) | (held & WIN32_CONTROL ? MODIFIER_CONTROL : 0U);
    struct parsed parsed = key(win32_code(virtual_key), text, modifiers);
    parsed.key.action = down ? KEY_PRESS : KEY_RELEASE;
    parsed.win32 = true;
    return parsed;
}

static struct parsed decode_mouse(uint32_t bits, int column, int row, bool released)
{
    const uint32_t button = bits & MOUSE_BUTTON;
    const unsigned known = MODIFIER_SHIFT | MODIFIER_ALT | MODIFIER_CONTROL;
    struct key_event mouse = {.kind = KEY_KIND_MOUSE,
                              .action = released ? KEY_RELEASE : KEY_PRESS,
                              .code = CODE_MOUSE_LEFT + button,
                              .modifiers = bits >> MOUSE_MODIFIER_SHIFT & known,
                              .x = int_max(column - 1, 0),
                              .y = int_max(row - 1, 0)};
    if (bits >= MOUSE_EXTRA || ((bits & MOUSE_WHEEL) && (button > 1 || released)))
        return only(PARSED_NOTHING);
    if (bits & MOUSE_WHEEL) {
        mouse.code = CODE_WHEEL_UP + button;
    } else if (bits & MOUSE_MOVED) {
        mouse.action = KEY_MOTION;
        mouse.code = button == MOUSE_BUTTON ? CODE_NONE : mouse.code;
    } else if (button == MOUSE_BUTTON) { /* the old encoding does not say which one went up */
        mouse.action = KEY_RELEASE;
        mouse.code = CODE_MOUSE_LEFT;
    }
    return (struct parsed){.key = mouse};
}

static struct parsed decode_private(const struct csi *csi)
{
    const uint32_t first = csi->field[0][0], second = csi->field[1][0];
    if (csi->marker == '<' && (csi->final == 'M' || csi->final == 'm'))
        return decode_mouse(first, (int)second, (int)csi->field[2][0], csi->final == 'm');
    if (csi->marker != '?')
        return only(PARSED_NOTHING);
    if (csi->final == 'y' && csi->intermediate == '$') /* 0 is unknown; 3 and 4 cannot change */
        return (struct parsed){
            .kind = PARSED_MODE, .mode = (int)first, .supported = second >= 1 && second <= 2};
    if (csi->final == 'u')
        return (struct parsed){.kind = PARSED_KEYBOARD_FLAGS, .keyboard_flags = first};
    return only(csi->final == 'c' ? PARSED_ATTRIBUTES : PARSED_NOTHING);
}

static struct parsed decode_csi(const char *text)
{
    struct csi csi = {0};
    if (text[0] == 'M') /* the scanner has counted three more bytes */
        return decode_mouse((uint32_t)((uint8_t)text[1] - MOUSE_X10_OFFSET),
                            (uint8_t)text[2] - MOUSE_X10_OFFSET,
                            (uint8_t)text[3] - MOUSE_X10_OFFSET, false);
    if (text[0] == '[' && text[1] >= 'A' && text[1] <= 'E') /* the Linux console's F1 to F5 */
        return key(CODE_F1 + (uint32_t)(text[1] - 'A'), 0, 0);
    if (!read_csi(text, &csi))
        return only(PARSED_NOTHING);
    if (csi.marker || csi.intermediate)
        return decode_private(&csi);

    switch (csi.final) {
    case 'u':
        return decode_kitty(&csi);
    case '~':
        return decode_tilde(&csi);
    case '_':
        return decode_win32(&csi);
    case 'n':
        return only(PARSED_STATUS);
    case 'R':
        return (struct parsed){.kind = PARSED_CURSOR, .column = (int)csi.field[1][0] - 1};
    case 'I':
        return (struct parsed){.key.kind = KEY_KIND_FOCUS_IN};
    case 'O':
        return (struct parsed){.key.kind = KEY_KIND_FOCUS_OUT};
    case 'Z':
        return key(CODE_TAB, 0, MODIFIER_SHIFT);
    case 'M':
        return only(PARSED_NOTHING);
    default: /* with another first number, it is a cursor movement from pasted output */
        return csi_key(&csi, csi.field[0][0] <= 1 ? LOOK_UP(FINALS, (uint8_t)csi.final) : 0, 0);
    }
}

/* Takes one whole character or escape sequence, which ends with a NUL. */
static struct parsed decode(const char *token)
{
    if (token[0] != ESC || !token[1])
        return decode_character(text_next(&token), 0);
    if (token[1] == '[')
        return decode_csi(token + 2);
    if (token[1] == 'O' && token[2])
        return key(LOOK_UP(FINALS, (uint8_t)token[strlen(token) - 1]), 0, 0);
    token++;
    return decode_character(text_next(&token), MODIFIER_ALT);
}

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
        return only(PARSED_LAST_COLOR);
    if (string || !whole || scanner->length == PARSER_SEQUENCE_SIZE)
        return only(PARSED_NOTHING);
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
    *parsed = scan_result == MORE ? only(PARSED_NOTHING) : finish(scanner, scan_result != BROKEN);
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

static void mark_repeat(struct parser *parser, struct key_event *event)
{
    const bool same = event->code == parser->last_down;
    if (event->action == KEY_RELEASE) {
        parser->last_down = same ? CODE_NONE : parser->last_down;
    } else {
        event->action = same ? KEY_REPEAT : KEY_PRESS;
        parser->last_down = event->code;
    }
}

/* Releases and changes of focus pass through a paste, or a key would stay held. A tab, or a run of
 * line breaks such as CR LF, becomes one blank. */
static bool filter_paste(struct parser *parser, struct key_event *event, double now)
{
    if (event->action == KEY_RELEASE || event->kind == KEY_KIND_FOCUS_IN ||
        event->kind == KEY_KIND_FOCUS_OUT)
        return true;
    parser->last_paste_at = now;
    const bool line_break = event->code == CODE_ENTER;
    const bool blank = event->code == CODE_TAB || (line_break && !parser->after_line_break);
    parser->after_line_break = line_break;
    *event = (struct key_event){.kind = KEY_KIND_PASTE, .text = blank ? ' ' : event->text};
    return event->text != 0;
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
