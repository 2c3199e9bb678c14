/* Key, mouse, focus and paste events, the same under every protocol, and the names of keys. */
#ifndef DRIFTTY_TERM_KEY_H
#define DRIFTTY_TERM_KEY_H

#include <stdbool.h>
#include <stdint.h>

/* A key's code is the lower-case Latin letter that it bears, or else the character that a US
 * keyboard has in that position ('w', '/', ' '), or one of these. The prefix keeps them apart from
 * curses' own KEY_ names. */
enum key_code {
    CODE_NONE = 0,
    CODE_TAB = '\t',
    CODE_ENTER = '\r',
    CODE_ESCAPE = 0x1b,
    CODE_SPACE = ' ',
    CODE_BACKSPACE = 0x7f,

    CODE_UP = 0x110000, /* past the end of Unicode */
    CODE_DOWN,
    CODE_LEFT,
    CODE_RIGHT,
    CODE_HOME,
    CODE_END,
    CODE_PAGE_UP,
    CODE_PAGE_DOWN,
    CODE_INSERT,
    CODE_DELETE,
    CODE_F1, /* and so on, in order */
    CODE_F12 = CODE_F1 + 11,
    /* Only a terminal that reports releases sends these as keys of their own. */
    CODE_SHIFT,
    CODE_CONTROL,
    CODE_ALT,

    CODE_MOUSE_LEFT,
    CODE_MOUSE_MIDDLE,
    CODE_MOUSE_RIGHT,
    CODE_WHEEL_UP, /* a wheel has presses and no releases */
    CODE_WHEEL_DOWN,
};

/* Caps Lock and Num Lock are left out on purpose. */
enum key_modifier {
    MODIFIER_SHIFT = 1,
    MODIFIER_ALT = 2,
    MODIFIER_CONTROL = 4,
    MODIFIER_SUPER = 8
};

enum key_kind {
    KEY_KIND_KEY,
    KEY_KIND_MOUSE,
    KEY_KIND_FOCUS_IN,
    KEY_KIND_FOCUS_OUT,
    KEY_KIND_PASTE, /* one event for each printable character, in `text`; never a key */
};

/* A plain terminal reports every key, and each repeat of it, as a press. Match a release by its
 * code alone. */
enum key_action { KEY_PRESS, KEY_REPEAT, KEY_RELEASE, KEY_MOTION };

struct key_event {
    enum key_kind kind;
    enum key_action action;
    /* For a mouse motion, the button that is down, or CODE_NONE. Shifted punctuation depends on
     * the terminal: ? is code '?' on a plain one and code '/' with Shift where releases are
     * reported. Its `text` is '?' on both. */
    uint32_t code;
    uint32_t text;      /* the character that it types, or 0; always 0 with Ctrl or Alt */
    unsigned modifiers; /* of enum key_modifier */
    int x, y;           /* the cell under the mouse, from 0 */
};

struct key_label {
    char text[16];
};

/* As a config file spells it: "w", "up", "space", "f5", "semicolon", "mouse-left". A name never
 * holds a blank, a comma, a quote or a comment sign. */
struct key_label key_label(uint32_t code);
/* The other way, in any letter case and with common aliases ("esc", "return", "pgup", ";").
 * CODE_NONE for what names no key. */
uint32_t key_from_name(const char *name);
/* Whatever the locale. */
uint32_t key_lower_case(uint32_t character);
/* The code of the key that types a character: w for W, and for the Cyrillic letter on that key. */
uint32_t key_code_of(uint32_t character);
/* Whether the event types an ASCII digit or punctuation mark. */
bool key_types_symbol(const struct key_event *event);
/* The code to match a shortcut by, which is the same on every terminal and layout: what the key
 * types, but its position for a letter of another alphabet. */
uint32_t key_typed_code(const struct key_event *event);

#endif
