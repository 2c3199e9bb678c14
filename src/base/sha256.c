#include "driftty/base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "driftty/base/buffer.h"

/* The names of the working values are those of FIPS 180-4. */
enum { A, B, C, D, E, F, G, H, WORDS };
enum { BLOCK_BYTES = 64, LENGTH_BYTES = 8, ROUNDS = 64 };

static const uint32_t round_constants[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static uint32_t rotate(uint32_t word, int bits)
{
    return word >> bits | word << (32 - bits);
}

static void add_block(uint32_t state[WORDS], const char *block)
{
    uint32_t w[ROUNDS] = {0}, v[WORDS];
    for (int i = 0; i < BLOCK_BYTES; i++)
        w[i / 4] = w[i / 4] << 8 | (unsigned char)block[i];
    for (int i = BLOCK_BYTES / 4; i < ROUNDS; i++)
        w[i] = w[i - 16] + (rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ w[i - 15] >> 3) +
               w[i - 7] + (rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ w[i - 2] >> 10);
    memcpy(v, state, sizeof v);
    for (int i = 0; i < ROUNDS; i++) {
        const uint32_t t1 = v[H] + (rotate(v[E], 6) ^ rotate(v[E], 11) ^ rotate(v[E], 25)) +
                            ((v[E] & v[F]) ^ (~v[E] & v[G])) + round_constants[i] + w[i];
        const uint32_t t2 = (rotate(v[A], 2) ^ rotate(v[A], 13) ^ rotate(v[A], 22)) +
                            ((v[A] & v[B]) ^ (v[A] & v[C]) ^ (v[B] & v[C]));
        memmove(&v[B], &v[A], sizeof v - sizeof *v);
        v[E] += t1;
        v[A] = t1 + t2;
    }
    for (int i = 0; i < WORDS; i++)
        state[i] += v[i];
}

struct sha256 sha256_of(const char *text)
{
    struct buffer padded = {0};
    buffer_printf(&padded, "%s\x80", text);
    while ((padded.size + LENGTH_BYTES) % BLOCK_BYTES != 0)
        buffer_add_char(&padded, 0);
    for (int i = LENGTH_BYTES - 1; i >= 0; i--)
        buffer_add_char(&padded, (char)((uint64_t)strlen(text) * 8 >> 8 * i));
    uint32_t state[WORDS] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                             0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
    for (size_t at = 0; at < padded.size; at += BLOCK_BYTES)
        add_block(state, padded.data + at);
    buffer_free(&padded);
    struct sha256 hash;
    for (int i = 0; i < WORDS; i++)
        snprintf(&hash.text[8 * i], 8 + 1, "%08" PRIx32, state[i]);
    return hash;
}
