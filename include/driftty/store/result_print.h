/* The result of a race that is over, for `sim`. Cars are listed by place. */
#ifndef DRIFTTY_STORE_RESULT_PRINT_H
#define DRIFTTY_STORE_RESULT_PRINT_H

#include "driftty/race/cup.h"
#include "driftty/store/meeting.h"

/* `cup` counts only in a cup, and has this race scored. */
void result_print_json(const struct meeting *meeting, const struct race *race,
                       const struct cup *cup, struct buffer *out);
void result_print_text(const struct meeting *meeting, const struct race *race,
                       const struct cup *cup, struct buffer *out);

#endif
