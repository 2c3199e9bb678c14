/* Appends a JSON object to a buffer, on one line, with all its commas and brackets. A key is
 * written as it is given; a value in an array has a null key. */
#ifndef DRIFTTY_EXPORT_JSON_H
#define DRIFTTY_EXPORT_JSON_H

#include <stdint.h>

#include "driftty/base/buffer.h"

/* The "format" of every object that a command prints. */
enum { JSON_FORMAT = 1 };

enum { JSON_MAX_DEPTH = 8 };

struct json {
    struct buffer *out;
    int depth;
    char closing[JSON_MAX_DEPTH]; /* the bracket that each open object or array needs */
    bool needs_comma;
};

/* Opens the outermost object. */
struct json json_start(struct buffer *out);
/* Closes all that is open, and ends the line. */
void json_finish(struct json *json);

void json_open_object(struct json *json, const char *key);
void json_open_array(struct json *json, const char *key);
/* Closes the innermost object or array. */
void json_close(struct json *json);

/* Quoted and escaped; malformed UTF-8 becomes U+FFFD. A null text gives null. */
void json_add_string(struct json *json, const char *key, const char *text);
void json_add_bool(struct json *json, const char *key, bool value);
void json_add_int(struct json *json, const char *key, int64_t value);
/* As a decimal in a string, since JSON's numbers cannot hold every seed. */
void json_add_seed(struct json *json, const char *key, uint64_t seed);
/* As 16 hexadecimal digits in a string. */
void json_add_digest(struct json *json, const char *key, uint64_t digest);
/* Reads back as the same value. Both give null for what is not finite. */
void json_add_real(struct json *json, const char *key, double value);
/* To at most 0 to 6 decimals, without trailing zeros. */
void json_add_rounded(struct json *json, const char *key, double value, int decimals);

#endif
