#include "driftty/base/number.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/hash.h"
#include "driftty/base/text.h"

#define DIGITS "0123456789"

static bool made_of(const char *text, const char *allowed)
{
    return text[0] && text[strspn(text, allowed)] == '\0';
}

bool number_parse_int(const char *text, int *value)
{
    if (!made_of(text + (text[0] == '-' || text[0] == '+'), DIGITS))
        return false;
    const long long parsed = strtoll(text, NULL, 10);
    if (parsed < INT_MIN || parsed > INT_MAX)
        return false;
    *value = (int)parsed;
    return true;
}

bool number_parse_real(const char *text, double *value)
{
    char plain[64];
    if (!made_of(text, DIGITS "+-.,eE") || strlen(text) >= sizeof plain)
        return false;
    text_copy(plain, sizeof plain, text);
    char *comma = strchr(plain, ',');
    if (comma)
        *comma = '.';
    char *end = NULL;
    const double parsed = strtod(plain, &end);
    if (*end || !isfinite(parsed))
        return false;
    *value = parsed + 0.0; /* no negative zero */
    return true;
}

bool number_parse_bool(const char *text, bool *value)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    const int index = text_find(text, words, COUNT_OF(words));
    if (index >= 0)
        *value = index % 2 == 1;
    return index >= 0;
}

uint64_t number_parse_seed(const char *text)
{
    if (made_of(text, DIGITS)) {
        errno = 0;
        const uint64_t seed = strtoull(text, NULL, 10);
        if (errno == 0)
            return seed;
    }
    uint64_t hash = HASH_START;
    hash_bytes(&hash, text, strlen(text));
    return hash;
}

struct number_text number_real(double value)
{
    struct number_text out;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(out.text, sizeof out.text, "%.*g", digits, value + 0.0);
        if (strtod(out.text, NULL) == value)
            break;
    }
    return out;
}

struct number_text number_time(double seconds)
{
    struct number_text out;
    const int hundredths = int_round(real_clamp(seconds, 0, 1e7) * 100);
    const int whole = hundredths / 100;
    if (whole < 60)
        snprintf(out.text, sizeof out.text, "%d.%02d", whole, hundredths % 100);
    else
        snprintf(out.text, sizeof out.text, "%d:%02d.%02d", whole / 60, whole % 60,
                 hundredths % 100);
    return out;
}

struct number_text number_grouped(int value)
{
    char digits[16];
    const int length = snprintf(digits, sizeof digits, "%d", value);
    struct number_text out = {{0}};
    int used = 0;
    for (int i = 0; i < length; i++) {
        if (i > (value < 0) && (length - i) % 3 == 0)
            out.text[used++] = ',';
        out.text[used++] = digits[i];
    }
    return out;
}

struct number_text number_ordinal(int value)
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    const int last = int_wrap(value, 10);
    const bool regular = last > 3 || int_wrap(value, 100) / 10 == 1;
    struct number_text out;
    snprintf(out.text, sizeof out.text, "%d%s", value, endings[regular ? 0 : last]);
    return out;
}
