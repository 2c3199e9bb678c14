/* The result of a race that is over, for `sim` and `replay`. Cars are listed by place. */
#ifndef DRIFTTY_EXPORT_RESULT_PRINT_H
#define DRIFTTY_EXPORT_RESULT_PRINT_H

#include "driftty/race/cup.h"
#include "driftty/session/race_setup.h"

/* `cup` counts only in a cup, and has this race scored. Both it and `setup` are null for a
 * replay, which holds neither. */
void result_print_json(const struct race_setup *setup, const struct race *race,
                       const struct cup *cup, struct buffer *out);
void result_print_text(const struct race_setup *setup, const struct race *race,
                       const struct cup *cup, struct buffer *out);

#endif
