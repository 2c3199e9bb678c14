/* The picture over the results: the verdict's figure in large type, and who stands on the steps. */
#ifndef DRIFTTY_UI_PODIUM_H
#define DRIFTTY_UI_PODIUM_H

#include "driftty/ui/verdict.h"

enum { PODIUM_ROWS = 5 };

void podium_draw(const struct results_table *table, const struct verdict *verdict,
                 const struct canvas *canvas, struct rect area);

#endif
