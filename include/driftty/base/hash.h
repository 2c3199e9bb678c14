/* Digests of data: a quick one, and SHA-256. */
#ifndef DRIFTTY_BASE_HASH_H
#define DRIFTTY_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#include "driftty/base/vec.h"

/* A running 64-bit digest (FNV-1a) that ignores padding and byte order. Not for secrets. */
#define HASH_START UINT64_C(0xcbf29ce484222325)

void hash_bytes(uint64_t *hash, const void *bytes, size_t size);
void hash_word(uint64_t *hash, uint64_t value);
void hash_int(uint64_t *hash, int64_t value);
void hash_real(uint64_t *hash, double value);
void hash_vec(uint64_t *hash, vec2 value);

/* SHA-256, for what someone might choose so that it collides: keys, names and codes. */
enum { SHA256_DIGITS = 64 };

struct sha256 {
    char text[SHA256_DIGITS + 1]; /* in lower-case hexadecimal */
};

struct sha256 sha256_of(const char *text);

#endif
