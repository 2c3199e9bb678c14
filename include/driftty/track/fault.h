/* What is wrong with a track's source: by line for a file's author, by place for the editor. */
#ifndef DRIFTTY_TRACK_FAULT_H
#define DRIFTTY_TRACK_FAULT_H

#include "driftty/base/error.h"
#include "driftty/base/vec.h"

enum { FAULTS_KEPT = 16, FAULT_SIZE = 256 };

struct track_fault {
    int line; /* or 0 */
    vec2 at;
    char text[FAULT_SIZE];
};

/* Starts zeroed, and keeps the first few. */
struct track_faults {
    struct track_fault list[FAULTS_KEPT];
    int count;
};

/* Returns false. A null list is ignored. */
bool fault_add(struct track_faults *faults, int line, vec2 at, const char *format, ...)
    PRINTF_LIKE(4, 5);

#endif
