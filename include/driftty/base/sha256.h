/* SHA-256, for what someone might choose so that it collides: keys, names and codes. */
#ifndef DRIFTTY_BASE_SHA256_H
#define DRIFTTY_BASE_SHA256_H

enum { SHA256_DIGITS = 64 };

struct sha256 {
    char text[SHA256_DIGITS + 1]; /* in lower-case hexadecimal */
};

struct sha256 sha256_of(const char *text);

#endif
