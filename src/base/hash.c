#include "driftty/base/hash.h"

#include <string.h>

#define FNV_PRIME UINT64_C(0x100000001b3)

void hash_bytes(uint64_t *hash, const void *bytes, size_t size)
{
    const uint8_t *byte = bytes;
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ byte[i]) * FNV_PRIME;
}

void hash_word(uint64_t *hash, uint64_t value)
{
    for (int shift = 0; shift < 64; shift += 8)
        *hash = (*hash ^ ((value >> shift) & 0xff)) * FNV_PRIME;
}

void hash_int(uint64_t *hash, int64_t value)
{
    hash_word(hash, (uint64_t)value);
}

void hash_real(uint64_t *hash, double value)
{
    uint64_t bits = 0;
    if (value != 0) /* -0 and 0 are one value */
        memcpy(&bits, &value, sizeof bits);
    hash_word(hash, bits);
}

void hash_vec(uint64_t *hash, vec2 value)
{
    hash_real(hash, value.x);
    hash_real(hash, value.y);
}
