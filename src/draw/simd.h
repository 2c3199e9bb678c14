/* Four numbers that are worked on at once. These types are an extension of gcc and clang, which
 * turn their operators into SSE2 or NEON instructions. A comparison gives -1 or 0 for each. */
#ifndef DRIFTTY_DRAW_SIMD_H
#define DRIFTTY_DRAW_SIMD_H

#include <stdint.h>
#include <string.h>

enum { SIMD_WIDTH = 4 };

typedef float float_x4 __attribute__((vector_size(16)));
typedef int32_t int32_x4 __attribute__((vector_size(16)));
typedef uint32_t uint32_x4 __attribute__((vector_size(16)));

static inline int32_x4 simd_load(const int32_t *from)
{
    int32_x4 four;
    memcpy(&four, from, sizeof four);
    return four;
}

static inline void simd_store(int32_t *to, int32_x4 four)
{
    memcpy(to, &four, sizeof four);
}

/* The bits of `yes` where the mask has them, and of `no` elsewhere. */
static inline int32_x4 simd_choose(int32_x4 mask, int32_x4 yes, int32_x4 no)
{
    return no ^ ((yes ^ no) & mask);
}

/* The bits that any of the four has. */
static inline uint32_t simd_or(int32_x4 four)
{
    uint64_t halves[2];
    memcpy(halves, &four, sizeof halves);
    const uint64_t both = halves[0] | halves[1];
    return (uint32_t)(both | both >> 32);
}

#endif
