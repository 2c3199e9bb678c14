/* Cells in the terminal's own colours, as the frame encoder and curses take them. Cells that look
 * the same are equal: a plain blank has its background for a foreground. Every wide character has a
 * tail with the same pen. */
#ifndef DRIFTTY_TERM_TERM_CELL_H
#define DRIFTTY_TERM_TERM_CELL_H

#include "driftty/base/grid.h"

/* A flag of their pens, beside those of enum pen_flag. */
enum { PEN_REVERSE = 0x80 };
enum { GLYPH_LAST_BLOCK = 0x259f };

/* What a cell of the screen holds when that is not known. No cell that is wanted has it. */
enum { GLYPH_UNKNOWN = 1 };

static inline bool glyph_is_block(uint32_t glyph)
{
    return glyph >= GLYPH_UPPER_HALF && glyph <= GLYPH_LAST_BLOCK;
}

/* Whether only its background shows. */
static inline bool term_cell_is_blank(const struct cell *cell)
{
    return cell->glyph == ' ' && !(cell->pen.flags & PEN_REVERSE);
}

/* In many fonts a block is a pixel wider than its cell, and xterm leaves that pixel behind when the
 * block goes, unless the blank after it is sent again. Each points into a row with a next cell. */
static inline bool term_cell_leaves_overhang(const struct cell *old, const struct cell *new)
{
    return glyph_is_block(old->glyph) && !cell_same(old, new) && term_cell_is_blank(new + 1);
}

#endif
