/* A line of key hints, such as "Up/Down move  Enter choose  Esc back". Hints are two blanks apart,
 * and the first word of each is its key. */
#ifndef DRIFTTY_BASE_HINTS_H
#define DRIFTTY_BASE_HINTS_H

#include "driftty/base/grid.h"

/* Goes before a hint that names no key. It is not drawn. */
#define HINT_NO_KEY "\t"

struct hint_style {
    struct pen key, text;
    bool keep_last; /* the last hint is always drawn, and earlier ones are dropped to fit it */
};

/* Draws hints on the grid's top row from column `x`, up to the first that would pass column `end`.
 * Returns the column where another would start. */
int hints_draw(const struct grid *grid, int x, int end, struct hint_style style, const char *hints);

#endif
