#include "driftty/term/key.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"

#define MARK_PREFIX "u+"

/* The first name of a code is the one that is written. */
static const struct {
    uint32_t code;
    const char *names[3];
} NAMES[] = {
    {CODE_UP, {"up"}},
    {CODE_DOWN, {"down"}},
    {CODE_LEFT, {"left"}},
    {CODE_RIGHT, {"right"}},
    {CODE_SPACE, {"space", "spacebar"}},
    {CODE_ENTER, {"enter", "return"}},
    {CODE_ESCAPE, {"escape", "esc"}},
    {CODE_TAB, {"tab"}},
    {CODE_BACKSPACE, {"backspace"}},
    {CODE_HOME, {"home"}},
    {CODE_END, {"end"}},
    {CODE_PAGE_UP, {"page-up", "pageup", "pgup"}},
    {CODE_PAGE_DOWN, {"page-down", "pagedown", "pgdn"}},
    {CODE_INSERT, {"insert", "ins"}},
    {CODE_DELETE, {"delete", "del"}},
    {CODE_SHIFT, {"shift"}},
    {CODE_CONTROL, {"ctrl", "control"}},
    {CODE_ALT, {"alt"}},
    {CODE_MOUSE_LEFT, {"mouse-left"}},
    {CODE_MOUSE_MIDDLE, {"mouse-middle"}},
    {CODE_MOUSE_RIGHT, {"mouse-right"}},
    {CODE_WHEEL_UP, {"wheel-up"}},
    {CODE_WHEEL_DOWN, {"wheel-down"}},
    {',', {"comma"}},
    {';', {"semicolon"}},
    {'#', {"hash"}},
    {'"', {"quote"}},
    {'\'', {"apostrophe"}},
};

uint32_t key_lower_case(uint32_t character)
{
    /* Capitals, and how far on their small letters lie: ASCII, Latin-1, Greek and Cyrillic. */
    static const struct {
        uint32_t first, last, offset;
    } CAPITALS[] = {{'A', 'Z', 32},     {0xc0, 0xd6, 32},   {0xd8, 0xde, 32},
                    {0x391, 0x3a9, 32}, {0x400, 0x40f, 80}, {0x410, 0x42f, 32}};
    for (int i = 0; i < COUNT_OF(CAPITALS); i++)
        if (character >= CAPITALS[i].first && character <= CAPITALS[i].last)
            return character + CAPITALS[i].offset;
    return character;
}

uint32_t key_code_of(uint32_t character)
{
    /* A plain terminal sends only the letter, so the usual Russian, Greek, Hebrew and Arabic
     * layouts are built in: each string lists the keys of an alphabet in its Unicode order. */
    static const struct {
        uint32_t first;
        const char *keys;
    } ALPHABETS[] = {
        {0x430, "f,dult;pbqrkvyjghcnea[wxio]sm'.z"}, {0x456, "s]"},
        {0x3b1, "abgdezhuiklmnjoprwstyfxcv"},        {0x5d0, "tcdsvuzjyhlfkonibxg;p.mera,"},
        {0x621, "xnhcyzhfmje[po]`v.sawq'/uy"},       {0x641, "tr;glki,nd"}};
    character = key_lower_case(character);
    for (int i = 0; i < COUNT_OF(ALPHABETS); i++)
        if (character - ALPHABETS[i].first < strlen(ALPHABETS[i].keys))
            return (uint32_t)ALPHABETS[i].keys[character - ALPHABETS[i].first];
    return character;
}

static bool is_latin_letter(uint32_t code)
{
    return code >= 'a' && code <= 'z';
}

bool key_types_symbol(const struct key_event *event)
{
    return event->text > ' ' && event->text <= '~' && !is_latin_letter(key_lower_case(event->text));
}

uint32_t key_typed_code(const struct key_event *event)
{
    const bool by_position = is_latin_letter(event->code) && !key_types_symbol(event);
    return event->text > ' ' && !by_position ? key_code_of(event->text) : event->code;
}

/* Thai vowels, say, have keys of their own, but cannot be shown alone. They go by number. */
static bool is_mark(unsigned long code)
{
    return code < CODE_UP && text_char_width((uint32_t)code) == 0;
}

struct key_label key_label(uint32_t code)
{
    struct key_label name = {"none"};
    if (code < CODE_UP && text_char_width(code) > 0)
        text_encode(code, name.text);
    else if (is_mark(code))
        snprintf(name.text, sizeof name.text, MARK_PREFIX "%04x", (unsigned)code);
    else if (code >= CODE_F1 && code <= CODE_F12)
        snprintf(name.text, sizeof name.text, "f%u", (unsigned)(code - CODE_F1 + 1));
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (NAMES[i].code == code)
            text_copy(name.text, sizeof name.text, NAMES[i].names[0]);
    return name;
}

uint32_t key_from_name(const char *name)
{
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        for (int j = 0; j < COUNT_OF(NAMES[i].names) && NAMES[i].names[j]; j++)
            if (text_same(name, NAMES[i].names[j]))
                return NAMES[i].code;
    for (uint32_t code = CODE_F1; code <= CODE_F12; code++)
        if (text_same(name, key_label(code).text))
            return code;
    if (strncasecmp(name, MARK_PREFIX, strlen(MARK_PREFIX)) == 0) {
        char *end;
        const unsigned long code = strtoul(name + strlen(MARK_PREFIX), &end, 16);
        return !*end && is_mark(code) ? (uint32_t)code : CODE_NONE;
    }
    const uint32_t character = text_next(&name);
    const bool single = character && !*name && character != TEXT_REPLACEMENT;
    return single && text_char_width(character) >= 0 ? key_code_of(character) : CODE_NONE;
}
