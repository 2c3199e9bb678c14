/* Allocation that does not fail. Every input has a size limit, so running out is not the player's
 * fault: it aborts, and the crash path restores the terminal. Release with free. */
#ifndef DRIFTTY_BASE_MEMORY_H
#define DRIFTTY_BASE_MEMORY_H

#include <stddef.h>

/* Zeroed, and never null. */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t size) __attribute__((returns_nonnull));

/* A list is a pointer and an int count, with its capacity at the next power of two. It starts as
 * null and 0, or as a clone; an array from memory_new is not a list. */
void *memory_grow(void *list, int count, size_t size) __attribute__((returns_nonnull));
void *memory_clone(const void *items, int count, size_t size);
void memory_remove(void *list, int *count, int index, size_t size);

#define MEMORY_NEW(type, count) ((type *)memory_new((size_t)(count), sizeof(type)))
/* Appends a zeroed item and gives its address. */
#define LIST_PUSH(list, count) \
    ((list) = memory_grow(list, count, sizeof *(list)), &(list)[(count)++])
#define LIST_CLONE(list, count) memory_clone(list, count, sizeof *(list))
#define LIST_DROP(list, count, index) memory_remove(list, &(count), index, sizeof *(list))

#endif
