/* The picture over the results: the verdict's figure in large type, and who stands on the steps. */
#ifndef DRIFTTY_SCREENS_PODIUM_H
#define DRIFTTY_SCREENS_PODIUM_H

#include "screens/result_summary.h"

enum { PODIUM_ROWS = 5 };

void podium_draw(const struct results_table *table, const struct result_summary *result_summary,
                 const struct canvas *canvas, struct rect area);

#endif
