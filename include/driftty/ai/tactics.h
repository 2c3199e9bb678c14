/* When a rival uses the item that it holds. */
#ifndef DRIFTTY_AI_TACTICS_H
#define DRIFTTY_AI_TACTICS_H

#include "driftty/ai/intent.h"

/* Whether now is a good moment. An impatient driver settles for a worse one, to free the slot. */
bool tactics_use_item(const struct course *course, const struct world *world, int car,
                      const struct lane_intent *intent, bool impatient);

#endif
