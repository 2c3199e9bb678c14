/* Appends JSON values to a buffer. The caller writes the punctuation and the keys: each function
 * first adds `before` as it is, as in json_int(out, ",\"laps\":", 3). */
#ifndef DRIFTTY_STORE_JSON_H
#define DRIFTTY_STORE_JSON_H

#include <stdint.h>

#include "driftty/base/buffer.h"

/* The "format" of every object that a command prints. */
enum { JSON_FORMAT = 1 };

/* Quoted and escaped; malformed UTF-8 becomes U+FFFD. A null text gives null. */
void json_string(struct buffer *out, const char *before, const char *text);
void json_bool(struct buffer *out, const char *before, bool value);
void json_int(struct buffer *out, const char *before, int64_t value);
/* As a decimal in a string, since JSON's numbers cannot hold every seed. */
void json_seed(struct buffer *out, const char *before, uint64_t seed);
/* As 16 hexadecimal digits in a string. */
void json_digest(struct buffer *out, const char *before, uint64_t digest);
/* Reads back as the same value. Both give null for what is not finite. */
void json_real(struct buffer *out, const char *before, double value);
/* To at most 0 to 6 decimals, without trailing zeros. */
void json_rounded(struct buffer *out, const char *before, double value, int decimals);

#endif
