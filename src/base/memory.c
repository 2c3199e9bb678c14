#include "driftty/base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *or_abort(void *block)
{
    if (!block)
        abort();
    return block;
}

static size_t list_room(int count)
{
    size_t room = 1;
    while (room < (size_t)count)
        room *= 2;
    return room;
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
        list = memory_resize(list, list_room(count + 1) * size);
    memset((char *)list + (size_t)count * size, 0, size);
    return list;
}

void *memory_clone(const void *items, int count, size_t size)
{
    if (count == 0)
        return NULL;
    return memcpy(memory_new(list_room(count), size), items, (size_t)count * size);
}

void memory_remove(void *list, int *count, int index, size_t size)
{
    char *gap = (char *)list + (size_t)index * size;
    (*count)--;
    memmove(gap, gap + size, (size_t)(*count - index) * size);
}
