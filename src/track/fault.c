#include "driftty/track/fault.h"

#include <stdarg.h>
#include <stdio.h>

bool fault_add(struct track_faults *faults, int line, vec2 at, const char *format, ...)
{
    if (!faults || faults->count == FAULTS_KEPT)
        return false;
    struct track_fault *fault = &faults->list[faults->count++];
    fault->line = line;
    fault->at = at;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    return false;
}
