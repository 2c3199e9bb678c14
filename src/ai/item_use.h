/* When a rival uses the item that it holds. */
#ifndef DRIFTTY_AI_ITEM_USE_H
#define DRIFTTY_AI_ITEM_USE_H

#include "ai/lanes.h"

/* Whether now is a good moment. An impatient driver settles for a worse one, to free the slot. */
bool item_use_now(const struct lanes *lanes, const struct world *world, int car,
                  const struct lane_plan *plan, bool impatient);

#endif
