/* UTF-8 text: its characters, its width in cells, and making untrusted text safe to show. */
#ifndef DRIFTTY_BASE_TEXT_H
#define DRIFTTY_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "driftty/base/error.h"

enum { TEXT_REPLACEMENT = 0xfffd, TEXT_CHAR_SIZE = 5, TEXT_NAME_KEY_SIZE = 256 };

/* Takes one character off the front; 0 at the end, TEXT_REPLACEMENT for a malformed byte. */
uint32_t text_next(const char **text);
/* Writes the character and a NUL, and returns the bytes that the character took. */
size_t text_encode(uint32_t character, char bytes[TEXT_CHAR_SIZE]);
bool text_is_utf8(const char *text);
/* 1 or 2 cells; 0 for a combining mark; -1 for a control, such as an escape or a bidi override. The
 * width is wcwidth's in UTF-8, whatever the locale. */
int text_char_width(uint32_t character);
int text_width(const char *text);

/* Returned by value, so that a call can be an argument. A longer text is cut. */
struct formatted_text {
    char text[512];
};

struct formatted_text text_format(const char *format, ...) PRINTF_LIKE(1, 2);
/* Copies as many whole characters as fit. */
void text_copy(char *to, size_t size, const char *from);
/* Copies without controls or outer blanks, and within `max_width` cells. Some wide symbols count as
 * one, so whoever draws the copy must still clip it. */
void text_clean(char *to, size_t size, const char *from, int max_width);

/* What tells one name of a player or a room from another. It is not for showing. */
struct name_key {
    char text[TEXT_NAME_KEY_SIZE];
};

/* As text_clean, but every kind of blank becomes a space, so a name that shows nothing is empty. */
void text_clean_name(char *to, size_t size, const char *from, int max_width);
struct name_key text_name_key(const char *name);
/* Equal but for letter case in any alphabet, invisible characters, and the kind and number of
 * blanks between words. */
bool text_same_name(const char *a, const char *b);

/* What follows `start`; null if the text does not begin with it. */
const char *text_after(const char *text, const char *start);

/* Changes ASCII letters only, whatever the locale. */
char text_lower(char c);
/* For keywords: equal but for ASCII letter case, whatever the locale. */
bool text_same(const char *a, const char *b);
/* The index of the name that is the same as `text`, or -1. */
int text_find(const char *text, const char *const *names, int count);
/* Guesses what a misspelt word meant. The index of the first of the nearest names, whatever the
 * letter case; -1 when none is near. */
int text_closest(const char *word, const char *const *names, int count);
/* "a, b or c" */
void text_list(char *to, size_t size, const char *const *names, int count);

#endif
