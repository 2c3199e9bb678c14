/* What the libFuzzer targets share. Each is a file that defines LLVMFuzzerTestOneInput. */
#ifndef DRIFTTY_TESTS_FUZZ_H
#define DRIFTTY_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

#include "driftty/base/buffer.h"
#include "driftty/view/view.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* From here on the user's files are in a temporary folder. Only the first call acts. */
void fuzz_enter_home(void);
void fuzz_write(const char *path, const void *bytes, size_t size);
/* Writes a container file with its checksum put right, or no input would get past that. */
void fuzz_write_container(const char *path, const uint8_t *data, size_t size);

/* A number that follows from the input, for choices that are no part of it. */
uint64_t fuzz_seed(const uint8_t *data, size_t size);
bool fuzz_same(const struct buffer *a, const struct buffer *b);
/* Requires that the text has no control character but line ends. */
void fuzz_require_harmless(const char *text);
/* Draws the scene, in a style and at a size that the seed picks, and requires harmless cells. */
void fuzz_draw(struct view *view, struct view_scene scene, uint64_t seed);

#endif
