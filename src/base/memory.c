#include "driftty/base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *or_abort(void *block)
{
    if (!block)
        abort();
    return block;
}

static size_t list_capacity(int count)
{
    size_t capacity = 1;
    while (capacity < (size_t)count)
        capacity *= 2;
    return capacity;
}

void *memory_new(size_t count, size_t size)
{
    return or_abort(calloc(count ? count : 1, size));
}

void *memory_resize(void *block, size_t size)
{
    return or_abort(realloc(block, size ? size : 1));
}

void *memory_grow(void *list, int count, size_t size)
{
    if ((count & (count - 1)) == 0)
        list = memory_resize(list, list_capacity(count + 1) * size);
    memset((char *)list + (size_t)count * size, 0, size);
    return list;
}

void *memory_clone(const void *items, int count, size_t size)
{
    if (count == 0)
        return NULL;
    return memcpy(memory_new(list_capacity(count), size), items, (size_t)count * size);
}

void memory_remove(void *list, int *count, int index, size_t size)
{
    char *gap = (char *)list + (size_t)index * size;
    (*count)--;
    memmove(gap, gap + size, (size_t)(*count - index) * size);
}
