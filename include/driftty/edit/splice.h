/* Inserts into the middle of a list, in the sense of base/memory.h, and removes from it. */
#ifndef DRIFTTY_EDIT_SPLICE_H
#define DRIFTTY_EDIT_SPLICE_H

#include <string.h>

#include "driftty/base/memory.h"

/* Leaves the item at `index` for the caller to fill in. */
#define SPLICE_OPEN(list, count, index)                                          \
    ((void)LIST_PUSH(list, count), memmove(&(list)[(index) + 1], &(list)[index], \
                                           (size_t)((count)-1 - (index)) * sizeof *(list)))

#define SPLICE_REMOVE(list, count, index) \
    memmove(&(list)[index], &(list)[(index) + 1], (size_t)(--(count) - (index)) * sizeof *(list))

#endif
