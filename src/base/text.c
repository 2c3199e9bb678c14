#include "driftty/base/text.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "driftty/base/scalar.h"

#ifdef __APPLE__
#include <xlocale.h>
#define WIDTH_LOCALE "en_US.UTF-8"
#else
#define WIDTH_LOCALE "C.UTF-8"
#endif

enum { LONGEST_WORD = 48, LETTERS_PER_TYPO = 3, SHARP_S = 0xdf };

struct range {
    uint32_t first, last;
};

/* What a terminal would act on, or what would hide or reorder the text around it. In order. */
static const struct range controls[] = {
    {0x0000, 0x001f}, {0x007f, 0x009f}, {0x00ad, 0x00ad},   {0x061c, 0x061c},
    {0x200b, 0x200f}, {0x2028, 0x202e}, {0x2060, 0x206f},   {0xfeff, 0xfeff},
    {0xfff9, 0xfffb}, {0xfffe, 0xffff}, {0xe0000, 0xe0fff},
};

/* What takes up cells and shows nothing: Unicode's spaces, its fillers, and a few empty symbols. In
 * order. */
static const struct range blanks[] = {
    {0x0020, 0x0020}, {0x00a0, 0x00a0}, {0x115f, 0x115f}, {0x1680, 0x1680},   {0x2000, 0x200a},
    {0x202f, 0x202f}, {0x205f, 0x205f}, {0x2800, 0x2800}, {0x3000, 0x3000},   {0x3164, 0x3164},
    {0xffa0, 0xffa0}, {0xfff0, 0xfff8}, {0xfffc, 0xfffc}, {0x13441, 0x13442}, {0x1d159, 0x1d159},
};

/* What shows nothing itself, and at most changes how its neighbour is drawn. In order. */
static const struct range invisibles[] = {
    {0x034f, 0x034f},   {0x1160, 0x1160},   {0x17b4, 0x17b5},
    {0x180b, 0x180f},   {0xfe00, 0xfe0f},   {0x13430, 0x13440},
    {0x16fe4, 0x16fe4}, {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a},
};

/* Only these count double against a limit on stored text. Unicode goes on making other characters
 * wide, and a name that once fitted must always fit. In order. */
static const struct range counted_wide[] = {
    {0x1100, 0x115f}, {0x2e80, 0xa4cf}, {0xac00, 0xd7a3},   {0xf900, 0xfaff},   {0xfe30, 0xfe6f},
    {0xff00, 0xff60}, {0xffe0, 0xffe6}, {0x1f300, 0x1faff}, {0x20000, 0x3fffd},
};

/* Widths decide where a stored name is cut, so they are never measured in the user's locale. */
static locale_t width_locale;
static pthread_once_t width_locale_once = PTHREAD_ONCE_INIT;

uint32_t text_next(const char **text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)*text;
    if (bytes[0] == 0)
        return 0;
    (*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4)
        return TEXT_REPLACEMENT;

    const int length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t c = bytes[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return TEXT_REPLACEMENT;
        c = c << 6 | (bytes[i] & 0x3fU);
    }
    if (c < smallest[length] || c > 0x10ffff || (c >= 0xd800 && c <= 0xdfff))
        return TEXT_REPLACEMENT;
    *text += length - 1;
    return c;
}

size_t text_encode(uint32_t character, char bytes[TEXT_CHAR_SIZE])
{
    static const uint32_t lead_bits[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t length = character < 0x80      ? 1
                          : character < 0x800   ? 2
                          : character < 0x10000 ? 3
                                                : 4;
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3f));
        character >>= 6;
    }
    bytes[0] = (char)(lead_bits[length] | character);
    bytes[length] = '\0';
    return length;
}

bool text_is_utf8(const char *text)
{
    while (*text) {
        const char *start = text;
        if (text_next(&text) == TEXT_REPLACEMENT && text == start + 1)
            return false;
    }
    return true;
}

static void open_width_locale(void)
{
    width_locale = newlocale(LC_CTYPE_MASK, WIDTH_LOCALE, (locale_t)0);
}

static bool in_ranges(uint32_t character, const struct range *ranges, int count)
{
    for (int i = 0; i < count && character >= ranges[i].first; i++)
        if (character <= ranges[i].last)
            return true;
    return false;
}

int text_char_width(uint32_t character)
{
    if (in_ranges(character, controls, COUNT_OF(controls)))
        return -1;
    if (character <= '~')
        return 1;
    pthread_once(&width_locale_once, open_width_locale);
    locale_t previous = uselocale(width_locale);
    const int width = wcwidth((wchar_t)character);
    uselocale(previous);
    /* A character that is newer than the C library is still text. */
    return width < 0 ? 1 : width;
}

int text_width(const char *text)
{
    int width = 0;
    for (uint32_t c = text_next(&text); c; c = text_next(&text))
        width += int_max(text_char_width(c), 0);
    return width;
}

struct formatted_text text_format(const char *format, ...)
{
    struct formatted_text out;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out.text, sizeof out.text, format, arguments);
    va_end(arguments);
    return out;
}

void text_copy(char *to, size_t size, const char *from)
{
    size_t length = strnlen(from, size - 1);
    while (length > 0 && ((uint8_t)from[length] & 0xc0) == 0x80)
        length--;
    memmove(to, from, length);
    to[length] = '\0';
}

void text_clean(char *to, size_t size, const char *from, int max_width)
{
    size_t used = 0;
    for (uint32_t c = text_next(&from); c; c = text_next(&from)) {
        const int most = in_ranges(c, counted_wide, COUNT_OF(counted_wide)) ? 2 : 1;
        const int width = int_min(text_char_width(c), most);
        if (width < 0 || (used == 0 && (c == ' ' || width == 0)))
            continue;
        char bytes[TEXT_CHAR_SIZE];
        const size_t length = text_encode(c, bytes);
        if (width > max_width || used + length >= size)
            break;
        memcpy(to + used, bytes, length);
        used += length;
        max_width -= width;
    }
    while (used > 0 && to[used - 1] == ' ')
        used--;
    to[used] = '\0';
}

/* Appends the character, if it fits. */
static void append(char *text, size_t size, uint32_t character)
{
    char bytes[TEXT_CHAR_SIZE];
    const size_t used = strlen(text);
    text_encode(character, bytes);
    text_copy(text + used, size - used, bytes);
}

void text_clean_name(char *to, size_t size, const char *from, int max_width)
{
    char name[TEXT_NAME_KEY_SIZE] = "";
    bool after_blank = true;
    for (uint32_t c = text_next(&from); c; c = text_next(&from)) {
        if (text_char_width(c) < 0 ||
            (after_blank && in_ranges(c, invisibles, COUNT_OF(invisibles))))
            continue;
        after_blank = in_ranges(c, blanks, COUNT_OF(blanks));
        if (name[0] || !after_blank)
            append(name, sizeof name, after_blank ? ' ' : c);
    }
    text_clean(to, size, name, max_width);
}

/* By way of the capital, since some capitals have two small letters, as the Greek sigma has. */
static uint32_t fold_case(uint32_t character)
{
    pthread_once(&width_locale_once, open_width_locale);
    locale_t previous = uselocale(width_locale);
    const wint_t folded = towlower(towupper((wint_t)character));
    uselocale(previous);
    return (uint32_t)folded;
}

struct name_key text_name_key(const char *name)
{
    char clean[TEXT_NAME_KEY_SIZE];
    text_clean_name(clean, sizeof clean, name, TEXT_NAME_KEY_SIZE);
    struct name_key key = {""};
    const char *rest = clean;
    for (uint32_t c = text_next(&rest); c; c = text_next(&rest)) {
        if (in_ranges(c, invisibles, COUNT_OF(invisibles)) || (c == ' ' && *rest == ' '))
            continue;
        c = fold_case(c);
        if (c == SHARP_S) { /* in capitals it is written SS */
            c = 's';
            append(key.text, sizeof key.text, c);
        }
        append(key.text, sizeof key.text, c);
    }
    return key;
}

bool text_same_name(const char *a, const char *b)
{
    return strcmp(text_name_key(a).text, text_name_key(b).text) == 0;
}

const char *text_after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

char text_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static bool same_letter(char a, char b)
{
    return text_lower(a) == text_lower(b);
}

bool text_same(const char *a, const char *b)
{
    for (; same_letter(*a, *b); a++, b++)
        if (!*a)
            return true;
    return false;
}

int text_find(const char *text, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (text_same(text, names[i]))
            return i;
    return -1;
}

void text_list(char *to, size_t size, const char *const *names, int count)
{
    to[0] = '\0';
    for (int i = 0; i < count; i++) {
        const char *separator = i == 0 ? "" : i == count - 1 ? " or " : ", ";
        const size_t used = strlen(to);
        snprintf(to + used, size - used, "%s%s", separator, names[i]);
    }
}

/* The edit distance: how many letters must be added, dropped, changed or swapped with their
 * neighbour. */
static int edit_distance(const char *a, const char *b)
{
    if (strlen(a) > LONGEST_WORD || strlen(b) > LONGEST_WORD)
        return INT_MAX;
    int edits[LONGEST_WORD + 1][LONGEST_WORD + 1];
    int last = 0;
    for (int i = 0; i == 0 || a[i - 1]; i++) {
        for (int j = 0; j == 0 || b[j - 1]; j++) {
            last = i + j;
            if (i > 0 && j > 0)
                last = int_min(int_min(edits[i - 1][j], edits[i][j - 1]) + 1,
                               edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                last = int_min(last, edits[i - 2][j - 2] + 1);
            edits[i][j] = last;
        }
    }
    return last;
}

int text_closest(const char *word, const char *const *names, int count)
{
    int closest = -1;
    int fewest = INT_MAX;
    for (int i = 0; i < count; i++) {
        const int edits = edit_distance(word, names[i]);
        if (edits < fewest && edits <= int_max(1, (int)strlen(names[i]) / LETTERS_PER_TYPO)) {
            closest = i;
            fewest = edits;
        }
    }
    return closest;
}
